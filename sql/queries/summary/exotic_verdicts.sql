-- One row per model, market and verdict on its exotic bets, with the types that share it.
-- Reads: bet_verdicts.
select model, market, verdict, string_agg(bet_type, ', ' order by bet_type) as bet_types
from bet_verdicts
where bet_type not in ('win', 'place')
group by model, market, verdict
order by model, market, verdict
