-- One row per bet with a Kelly stake, with as much of it as the daily limit allows.
-- The races of all markets are served in order of post time, so a later one never moves an earlier one's stake.
-- Reads: new_stakes, staged_races, staged_spent.
create or replace temp table granted_stakes as
with wanted as (
    select race_no, race_date, sum(stake) as amount
    from new_stakes
    inner join staged_races using (race_no)
    group by race_no, race_date
),

-- What was published for a closed race has been bet, whatever its rows say now. More comes only from what is left.
granted as (
    select
        *,
        coalesce(spent, 0) as kept,
        greatest(amount - kept, 0) as more,
        $max_daily_share - coalesce(sum(spent) over (partition by race_date), 0) - coalesce(sum(more) over earlier, 0)
            as room,
        least(amount, kept + greatest(room, 0)) as allowed
    from wanted
    full join (select race_no, race_date, amount as spent from staged_spent where model = $model)
        using (race_no, race_date)
    window earlier as (partition by race_date order by race_no rows between unbounded preceding and 1 preceding)
),

-- The limit may have been lowered since. A hair under it, so that rounding cannot take a sum of stakes past it.
shares as (
    select
        race_no,
        least(allowed, greatest($max_daily_share - 1e-12 - coalesce(sum(allowed) over earlier, 0), 0)) / amount
            as within_limit
    from granted
    where amount > 0
    window earlier as (partition by race_date order by race_no rows between unbounded preceding and 1 preceding)
)

select race_no, bet_type, code, stake * within_limit as stake, within_limit < 1 - 1e-9 as is_cut
from new_stakes
inner join shares using (race_no)
