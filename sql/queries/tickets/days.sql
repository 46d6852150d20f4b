-- One row per open race day that has a model to follow, with the state of its races.
-- Reads: open_races_by_model, ticket_days.
select
    ticket_days.*,
    count(*) as n_open,
    count(*) filter (where state = 'scored') as n_scored,
    count(*) filter (where state = 'outdated') as n_outdated
from ticket_days
inner join open_races_by_model using (model, race_date)
group by all
order by race_date
