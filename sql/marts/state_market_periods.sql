-- One row per bet type and period of $market, from $from_date on.
-- Reads: new_periods.
delete from state_market_periods where market = $market and first_day >= $from_date;

insert into state_market_periods by name select $market as market, * from new_periods;
