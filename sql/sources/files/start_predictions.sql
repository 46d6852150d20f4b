-- An empty incoming_rows for predictions, and the view of it that the shared checks read.
create or replace temp table incoming_rows (
    import_no integer, row_no integer, given_race_id varchar, horse_no integer,
    model varchar, kind enum ('win', 'top3', 'score'), value double, predicted_at timestamp
);

create or replace temp table matched_ids (import_no integer, given_race_id varchar, race_id varchar);

create or replace temp view incoming_keyed as
select *, predicted_at as moment, (kind, value) as content
from incoming_rows inner join matched_ids using (import_no, given_race_id);

create or replace temp view stored_keyed as
select *, rowid as stored_row, predicted_at as moment, (kind::enum ('win', 'top3', 'score'), value) as content
from predictions;
