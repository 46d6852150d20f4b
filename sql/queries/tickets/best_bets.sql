-- The followed models' five bets on open races that came nearest to a ticket, and the verdict on each one's type.
-- Reads: bet_verdicts, bets, calibrated, card_races.
select
    bets.*,
    coalesce(bet_verdicts.allows_stake, false) as allows_stake,
    coalesce(bet_verdicts.verdict, 'too few races') as verdict,
    race_id in (
        select calibrated.race_id
        from calibrated
        inner join card_races using (model, race_id, race_date)
        where model = followed and contains(note_codes, 'default_shrink')
    ) as is_shrunk_by_default,
    if(bet_verdicts.verdict is null, null, bet_verdicts) as judged
from bets
semi join (select * from card_races where state = 'scored' and model = followed) using (model, race_id, race_date)
left join bet_verdicts using (model, market, bet_type)
order by stake desc, ev_low desc, race_id asc, bet_type asc, selection asc
limit 5
