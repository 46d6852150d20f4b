-- One row per race with a stake to give, and the share of its win and place stakes that verdict and daily limit allow.
-- The races of all markets are served in order of post time, so a later one never moves an earlier one's stake.
-- Reads: morning_verdicts, scored_starters, staged_spent.
create or replace temp table stake_shares as
with wanted as (
    select
        race_no, race_date, allows_stake, allows_place_stake,
        sum(if(allows_stake, stake, 0) + if(allows_place_stake, coalesce(stake_place, 0), 0)) as amount
    from scored_starters
    inner join morning_verdicts using (market, race_date)
    where stake > 0 or stake_place > 0
    group by race_no, race_date, allows_stake, allows_place_stake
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
)

-- The limit may have been lowered since. A hair under it, so that rounding cannot take a sum of stakes past it.
select
    race_no,
    least(allowed, greatest($max_daily_share - 1e-12 - coalesce(sum(allowed) over earlier, 0), 0)) / amount
        as within_limit,
    within_limit * allows_stake::integer as win_share,
    within_limit * allows_place_stake::integer as place_share
from granted
where amount > 0
window earlier as (partition by race_date order by race_no rows between unbounded preceding and 1 preceding)
