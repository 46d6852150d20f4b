-- One row per batch of the boards or payouts being imported, race, bet type and time; empty so far.
create or replace temp table incoming_rows (
    import_no integer, row_no integer, given_race_id varchar, horse_no integer, moment timestamp,
    bet_type varchar, n_rows integer, is_read boolean, key_no bigint
)
