-- One row for the pools of settled races whose bets have no return, if there are any.
-- Reads: exotic_bets, staged_races.
with gaps as (
    select distinct race_id, bet_type
    from exotic_bets
    semi join (select * from staged_races where is_settled) using (race_id)
    where returned is null
)

select 'unsettled' as code, count(*) over () as n, race_id, bet_type
from gaps
order by race_id desc, bet_type asc
limit 1
