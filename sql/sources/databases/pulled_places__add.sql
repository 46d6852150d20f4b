-- Add a batch's numbers of paid places.
-- Reads: pulled_batch.
insert into pulled_places
select distinct race_id, stage, observed_at, places_paid from pulled_batch where places_paid is not null
