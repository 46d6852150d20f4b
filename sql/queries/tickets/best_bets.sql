-- The followed models' bets on open races that came nearest to a ticket, and the verdict on each one's type.
-- Reads: bet_verdicts, bets, open_races, open_races_by_model, ticket_days.
select
    bets.*,
    open_races.venue,
    open_races.post_time,
    coalesce(bet_verdicts.allows_stake, false) as allows_stake,
    coalesce(bet_verdicts.verdict, 'too few races') as verdict,
    coalesce(bet_verdicts.explanation, '') as explanation
from bets
inner join open_races using (race_id, race_date)
semi join ticket_days using (model, race_date)
semi join (select * from open_races_by_model where state = 'scored') using (model, race_id)
left join bet_verdicts using (model, market, bet_type)
order by stake desc, ev_low desc, race_id asc, bet_type asc, selection asc
limit $n_shown
