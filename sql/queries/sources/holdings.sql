-- One row: how many races the database holds.
-- Reads: odds, races.
select
    count(*) as races,
    min(race_date) as first_day,
    max(race_date) as last_day,
    max(race_id) as example,
    count(*) filter (where race_id in (select race_id from odds)) as priced
from races
