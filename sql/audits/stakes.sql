-- Days with a stake that the verdict of the morning or the EV does not allow, or with more than the daily limit.
-- Reads: calibrated, daily_verdicts, exotic_bets.
with staked as (
    select race_date, stake, allows_stake(verdict) and is_verified and least(ev_low, ev_live) > 1 as is_allowed
    from calibrated
    where model = $model and race_date >= $from_date and stake > 0
    union all
    select race_date, stake_place, allows_stake(verdict) and is_verified and ev_place_low > 1
    from calibrated
    where model = $model and race_date >= $from_date and stake_place > 0
    union all
    select staked_bets.race_date, stake, earlier.allows_stake and least(ev_low, ev_live) > 1
    from (select * from exotic_bets where model = $model and race_date >= $from_date and stake > 0) as staked_bets
    asof left join (select * from daily_verdicts where model = $model) as earlier
        on
            staked_bets.market = earlier.market and staked_bets.bet_type = earlier.bet_type
            and staked_bets.race_date > earlier.race_date
)

select race_date, sum(stake) as total
from staked
group by race_date
having total > $max_daily_share or not bool_and(coalesce(is_allowed, false))
limit 3
