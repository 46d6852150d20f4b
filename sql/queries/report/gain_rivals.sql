-- One row for the model to bet with in $market, and one for each other on the priced races that they share. That model
-- adds more to the odds than the most others, among those whose verdict allows a stake if there are any.
-- Reads: bet_verdicts, model_comparison.
with verdicts as (select * from bet_verdicts where bet_type = 'win'),

leader as (
    select verdicts.*
    from verdicts
    left join (select model, market, count_if(gain_difference > 0) as n_led from model_comparison group by all)
        using (model, market)
    where market = $market and verdicts.gain is not null
    order by allows_stake desc, verdict = 'unverified' desc, n_led desc, verdicts.gain desc, model asc
    limit 1
)

select true as is_leader, model, verdict, allows_stake, n_races as n_priced_races, gain, gain_low, gain_high from leader
union all by name
select
    false as is_leader, pairs.model, verdicts.verdict, pairs.n_priced_races,
    pairs.gain, pairs.gain_low, pairs.gain_high,
    pairs.gain_difference, pairs.gain_difference_low, pairs.gain_difference_high
from model_comparison as pairs
inner join verdicts using (model, market)
where market = $market and other_model in (select model from leader) and n_priced_races > 0
order by is_leader desc, gain_difference desc, model asc
