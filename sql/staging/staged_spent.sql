-- One row per model and race that is closed at $now, with the stakes published for it. They are taken as bet.
-- Reads: staged_races, state_offers.
create or replace temp table staged_spent as
select model, race_id, race_no, race_date, amount, is_followed
from state_offers
inner join staged_races using (race_id)
where has_result or closes_at <= $now + clock_lead
