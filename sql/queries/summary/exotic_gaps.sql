-- One row for the open boards that gave no ev, and one for the pools whose bets have no return, if there are any.
-- Reads: boards, exotic_bets, open_races_by_model, staged_races.
with gaps as (
    select distinct 'unpriced' as code, race_id, bet_type
    from boards
    semi join (select * from open_races_by_model where state = 'scored') using (race_id)
    anti join exotic_bets using (race_id, bet_type)
    union all
    select distinct 'unsettled', race_id, bet_type
    from exotic_bets
    semi join (select * from staged_races where is_settled) using (race_id)
    where returned is null
)

select code, count(*) as n, max('the ' || bet_type || ' of ' || race_id) as example
from gaps
group by code
order by code
