-- One row per board to fetch, in chunks of $chunk_boards. A timed board does not change, so a stored one is passed
-- over. A race's latest is read once more, as the importer may have been writing it.
-- Reads: pulled_board_times, pulled_heads, pulled_races.
with worth_keeping as (
    select * from thinned('pulled_heads', $cut_off)
    union all
    select * from pulled_heads where observed_at is null and not $race_day
),

complete as (
    select race_id, observed_at from pulled_board_times
    inner join pulled_races using (race_id)
    where not $is_whole
    qualify observed_at < max(observed_at) over (partition by race_id) or ($race_day and post_time < $now)
),

chosen as (
    select * from worth_keeping
    anti join complete using (race_id, observed_at)
    qualify row_number() over (partition by race_id, observed_at order by stage desc, freshness asc, announced desc) = 1
)

select *, (row_number() over (order by race_id, observed_at) - 1) // $chunk_boards as chunk_no
from chosen
order by chunk_no, freshness, race_id
