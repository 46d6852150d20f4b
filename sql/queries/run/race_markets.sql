-- One row per market, with the numbers of its races from $from_date.
-- Reads: staged_races.
select market, list(race_no) as race_nos from staged_races where race_date >= $from_date group by market
