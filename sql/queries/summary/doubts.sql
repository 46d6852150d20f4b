-- One row per kind of doubt, with its latest race: of all races, or with $only_open of the open ones.
-- Reads: doubts, open_races.
select
    subject,
    code,
    count(distinct race_id) as n_races,
    arg_max(race_id, (race_date, race_id, observed_at, horse_no)) as example,
    arg_max(reason, (race_date, race_id, observed_at, horse_no)) as reason
from doubts
where not $only_open or race_id in (select open_races.race_id from open_races)
group by subject, code
order by subject, code
