-- The imports after $import_no.
-- Reads: imports.
select * from imports where import_no > $import_no order by import_no
