-- One row per import, race, bet type and snapshot, with its prices or payouts as lists; empty so far.
create or replace temp table incoming_boards (
    import_no integer, given_race_id varchar, race_id varchar, bet_type varchar, observed_at timestamp,
    selections integer[], odds double[], odds_high double[], horses integer[], digest varchar, n_amounts integer
)
