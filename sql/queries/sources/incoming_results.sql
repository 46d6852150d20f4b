-- One row: how much a results file holds.
-- Reads: incoming_races, incoming_runners.
select
    count(distinct race_id) as races,
    count(distinct race_id) filter (where finish_pos = 1) as settled,
    count(*) as runners,
    (select min(race_date) from incoming_races) as first_day
from incoming_runners
