-- One row per market, with a number: those group much faster than text.
-- Reads: staged_races.
create or replace temp table markets as
select market, (row_number() over (order by market))::smallint as market_no from staged_races group by market
