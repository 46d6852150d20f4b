-- One row per judged model and market for its win bets. A model that has or could have stakes also gets one for each
-- verdict on its exotic bets, with the types that share it.
-- Reads: bet_verdicts, metrics.
with judged as (select * from bet_verdicts semi join metrics using (model, market)),

exotic as (
    select model, market, verdict, list(bet_type) as bet_types
    from judged
    semi join (select * from judged where allows_stake or verdict = 'unverified') as promising using (model, market)
    where bet_type not in ('win', 'place')
    group by model, market, verdict
)

select * from judged where bet_type = 'win'
union all by name
select * from exotic
order by model asc, market asc, bet_type asc nulls last, verdict asc
