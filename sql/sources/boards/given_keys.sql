-- One row per race, bet type and time in a batch of cells. Thousands of rows share these, so they are read only once.
-- Reads: given_cells.
create or replace temp table given_keys as
select * replace (nullif(observed_at, '00000000') as observed_at)  -- JV-Data's time of final odds.
from given_cells
inner join (select key_row, count(*) as n_rows from given_cells group by key_row) using (key_row)
where row_no = key_row
