-- One row per race day of $market, from $from_date on.
-- Reads: staged_market_days, staged_races.
delete from state_market_days where market = $market and race_date >= $from_date;

insert into state_market_days
select market, race_date, if($is_complete, digest, null)
from (select distinct market, race_date from staged_races where market = $market and race_date >= $from_date)
left join staged_market_days using (market, race_date);
