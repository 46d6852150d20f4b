-- One row per ticket, in the view's order, with the bet behind it.
-- Reads: bets, card_races, tickets.
with offered as (
    select * from bets where stake > 0 and race_date >= (select min(card_races.race_date) from card_races)
)

select
    model, race_id, bet_type, selection, placed.amount, placed.odds, placed.ev,
    offered.stake, offered.ev_low, offered.ev_high, offered.odds_observed_at
from (select *, row_number() over () as position from tickets) as placed
left join offered using (model, race_id, bet_type, selection)
order by placed.position
