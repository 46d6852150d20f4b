-- Note how many rows the latest imports added and replaced. One import may fill several tables in turn.
-- Reads: import_counts.
update imports
set rows_added = imports.rows_added + counts.rows_added, rows_replaced = imports.rows_replaced + counts.rows_replaced
from import_counts as counts
where imports.import_no = counts.import_no
