-- One row per line of the predictions being imported; empty so far.
create or replace temp table incoming_rows (
    import_no integer, row_no integer, given_race_id varchar, horse_no integer,
    model varchar, kind enum('win', 'top3', 'score'), value double, predicted_at timestamp
)
