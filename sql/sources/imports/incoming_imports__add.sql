-- The next import's number.
-- Reads: imports.
create temp table if not exists incoming_imports as select * from imports limit 0;

insert into incoming_imports (import_no, source, imported_at, holds, is_file, pattern, rows_added, rows_replaced)
select coalesce(max(import_no), 0) + 1, $source, $now, $holds, $is_file, $pattern, 0, 0
from (
    select import_no from imports
    union all
    select import_no from incoming_imports
)
returning import_no;
