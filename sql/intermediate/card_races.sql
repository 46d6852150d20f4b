-- One row per open race and model, or one with no model if there is none. The view behind it is costly, so it is kept.
-- Reads: models, open_races, open_races_by_model, races, runners, ticket_days.
create or replace temp table card_races as
select
    open_races.* replace (coalesce(venue_name(races.jra_day_key[9:10]), open_races.venue) as venue),
    by_model.model,
    replace(coalesce(by_model.state, 'no predictions'), ' ', '_') as state,
    ticket_days.model as followed,
    ticket_days.bankroll,
    ticket_days.unit,
    (select min(models.settings_digest) from models where models.model = ticket_days.model) as settings_digest
from open_races
inner join races using (race_id, race_date)
anti join (select race_id from runners where finish_pos = 1) using (race_id)
left join open_races_by_model as by_model using (race_id, race_date)
left join ticket_days using (race_date);
