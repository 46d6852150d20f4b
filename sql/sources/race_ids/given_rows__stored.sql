-- One row per stored prediction or price, with the race id to be matched again.
-- Reads: odds, predictions.
create or replace temp view given_rows as
select import_no, given_race_id, race_id, horse_no from predictions where given_race_id is not null
union all
select coalesce(import_no, 0), given_race_id, race_id, horse_no from odds where given_race_id is not null
