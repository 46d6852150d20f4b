-- One row: the day of the earliest final board that a feed has given.
-- Reads: pulled_board_times, races.
select min(race_date) as race_date
from races
where is_local_key(jra_day_key) = $is_local and race_id in (
        select race_id from pulled_board_times where observed_at is null
    )
