-- The incoming imports whose file was read in another form of race id before.
-- Reads: imports, incoming_imports.
select distinct incoming.import_no
from incoming_imports as incoming
inner join imports using (source)
where incoming.id_form <> imports.id_form and imports.undone_at is null
