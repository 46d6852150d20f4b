-- One row per model: how many of its predictions name a horse that is not in runners, or was scratched.
-- Reads: predictions, runners.
create or replace temp table staged_matches as
select
    model,
    count(*) as n_predictions,
    count(*) filter (where runners.status is null) as n_unmatched,
    count(*) filter (where runners.status = 'scratched') as n_scratched,
    min(race_id) filter (where runners.status is null) as example
from predictions
left join runners using (race_id, horse_no)
group by model
