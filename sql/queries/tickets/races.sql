-- One row per open race and model, in post order.
-- Reads: card_races.
select * from card_races order by race_date, post_time, race_id, model
