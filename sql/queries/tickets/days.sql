-- One row per open race day that has a model to follow, with the state of its races.
-- Reads: models, open_races_by_model, ticket_days.
select
    ticket_days.*,
    (select min(settings_digest) from models where models.model = ticket_days.model) as settings_digest,
    count(*) as n_open,
    count(*) filter (where state = 'scored') as n_scored,
    count(*) filter (where state = 'outdated') as n_outdated
from ticket_days
inner join open_races_by_model using (model, race_date)
group by all
order by race_date
