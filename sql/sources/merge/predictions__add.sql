-- Add the incoming predictions. Those that share a key with others are merged afterwards.
-- Reads: incoming_news.
insert into predictions by name
select model, race_id, horse_no, kind, value, predicted_at, given_race_id, import_no, $now as received_at
from incoming_news
where not is_blank
order by model, race_id, horse_no, predicted_at  -- A run reads one model at a time.
