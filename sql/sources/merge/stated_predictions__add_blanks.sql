-- Add the incoming rows that have no value.
-- Reads: incoming_news.
insert into stated_predictions by name
select model, race_id, horse_no, kind, predicted_at, given_race_id, import_no, $now as received_at
from incoming_news
where is_blank
