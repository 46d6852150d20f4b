-- Days with a stake that the verdict of the morning or the EV does not allow, or with more than the daily limit.
-- Reads: calibrated.
select race_date, sum(stake + coalesce(stake_place, 0)) as total
from calibrated
where model = $model and race_date >= $from_date and (stake > 0 or stake_place > 0)
group by race_date
having
    total > $max_daily_share
    or not bool_and(coalesce(
        allows_stake(verdict) and is_verified
        and (stake = 0 or least(ev_low, ev_live) > 1) and (coalesce(stake_place, 0) = 0 or ev_place_low > 1),
        false
    ))
limit 3
