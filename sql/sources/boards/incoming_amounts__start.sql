-- One row per price or payout being imported; empty so far. There may be tens of millions, so it has no text.
create or replace temp table incoming_amounts (
    key_no bigint, row_no integer, code integer, amount double, high double, is_in_tenths boolean
)
