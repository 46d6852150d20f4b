-- The next import's number. It is recorded in imports only if it changes something.
-- Reads: imports.
create temp table if not exists incoming_imports as select * from imports limit 0;

insert into incoming_imports (import_no, source)
select coalesce(max(import_no), 0) + 1, $source
from (
    select import_no from imports
    union all
    select import_no from incoming_imports
)
returning import_no;
