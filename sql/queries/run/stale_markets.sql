-- One row per market that has predictions from $from_date and days that are out of date, with the day on which its
-- walk resumes: the start of the last period that opens before the first of them, since that day may join it.
-- Reads: staged_days, staged_market_days, state_market_days, state_market_periods.
with changes as (
    select market, min(race_date) as stale_from
    from (select * from staged_market_days where race_date >= $from_date) as staged
    full join (select * from state_market_days where race_date >= $from_date) as state using (market, race_date)
    where $is_rebuild or state.digest is null or staged.digest is distinct from state.digest
    group by market
)

select market, max(first_day) filter (where first_day < stale_from) as first_day
from changes
semi join staged_days using (market)
left join state_market_periods using (market)
group by market
order by market
