-- Import $import_no, if there is one.
-- Reads: imports.
select * from imports where import_no = $import_no
