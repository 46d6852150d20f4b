-- One row per race, with the names of its segments.
-- Reads: races, staged_races.
create or replace temp table race_labels as
select
    race_no, race_id, staged_races.race_date, staged_races.market, n_winners,
    'venue=' || venue as venue,
    'surface=' || surface as surface,
    'distance=' || case
        when distance_m < 1400 then '0-1399'
        when distance_m < 1800 then '1400-1799'
        when distance_m < 2200 then '1800-2199'
        when distance_m >= 2200 then '2200+'
    end as distance,
    'field=' || case
        when n_starters <= 8 then '1-8' when n_starters <= 12 then '9-12' when n_starters <= 16 then '13-16' else '17+'
    end as field
from staged_races
inner join races using (race_id)
