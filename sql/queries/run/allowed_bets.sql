-- One row per bet that is worth a stake and whose type the morning's verdict allows.
-- Reads: morning_verdicts, scored_bets, scored_starters, staged_races.
select race_no, bet_type, code, offer
from (
    select race_no, 'win' as bet_type, horse_no::bigint as code, win_offer as offer
    from scored_starters
    where win_offer > 0
    union all
    select race_no, 'place', horse_no, place_offer from scored_starters where place_offer > 0
    union all
    select race_no, bet_type, code, offer from scored_bets where offer > 0
) as offers
inner join staged_races using (race_no)
semi join (select * from morning_verdicts where allows_stake) using (market, bet_type, race_date)
order by race_no, bet_type, code
