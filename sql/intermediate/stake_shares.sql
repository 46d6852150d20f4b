-- One row per race with a stake to give, and the share of its win and place stakes that verdict and daily limit allow.
-- Races are served in order of post time, so a later one never moves an earlier one's stake. One with no post
-- time closes as its day begins, and comes first.
-- Reads: morning_verdicts, scored_starters, staged_races, staged_record.
create or replace temp table stake_shares as
with wanted as (
    select
        race_no, race_date, allows_stake, allows_place_stake,
        sum(if(allows_stake, stake, 0) + if(allows_place_stake, coalesce(stake_place, 0), 0)) as amount
    from scored_starters
    inner join morning_verdicts using (race_date)
    where stake > 0 or stake_place > 0
    group by race_no, race_date, allows_stake, allows_place_stake
),

-- What was published before a race's post has been bet, whatever its rows say now.
spent as (
    select race_no, race_date, sum(stake + coalesce(stake_place, 0)) as amount
    from staged_record
    where model = $model and race_date >= $from_date
    group by race_no, race_date
),

queue as (
    select
        race_no, allows_stake, allows_place_stake, wanted.amount,
        coalesce(sum(greatest(wanted.amount, spent.amount)) over earlier, 0) as used
    from wanted
    full join spent using (race_no, race_date)
    inner join staged_races using (race_no, race_date)
    window earlier as (partition by race_date order by closes_at, race_no rows between unbounded preceding and 1 preceding)
)

select
    race_no,
    -- A hair under the limit, so that rounding cannot take a sum of stakes past it.
    least(greatest($max_daily_share - 1e-12 - used, 0) / amount, 1) as within_limit,
    within_limit * allows_stake::integer as win_share,
    within_limit * allows_place_stake::integer as place_share
from queue
where amount > 0
