-- One row for the open boards that gave no ev, if there are any.
-- Reads: boards, card_races, exotic_bets.
with gaps as (
    select distinct race_id, bet_type
    from boards
    semi join (select * from card_races where state = 'scored') using (race_id)
    anti join exotic_bets using (race_id, bet_type)
)

select 'unpriced' as code, count(*) over () as n, race_id, bet_type
from gaps
order by race_id desc, bet_type asc
limit 1
