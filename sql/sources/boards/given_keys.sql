-- One row per race, bet type and time in a batch of cells. Thousands of rows share these, so they are read only once.
-- Reads: given_cells.
create or replace temp table given_keys as
select
    * exclude (row_no, selection, first, second, third, odds, odds_high, payout),
    key_row as row_no,
    count(*) as n_rows
from given_cells
group by all
