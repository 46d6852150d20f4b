-- One row per paid horse of a payout record; empty so far.
create or replace temp table pulled_payouts (
    race_id varchar, stage tinyint, freshness tinyint, is_win boolean, horse_no integer, payout double
)
