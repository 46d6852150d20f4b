-- One row per exotic selection that a model has just been scored on and that is kept.
-- Reads: new_bets, settlements, staged_boards, staged_races.
create or replace temp table scored_bets as
with named as (
    select new_bets.*, races.race_id, races.race_date, races.market, text_of_code(code) as selection
    from new_bets
    inner join staged_races as races using (race_no)
)

select
    named.* replace (if(seen.is_stale, 0, offer) as offer),
    if(seen.age is null, 'final', 'pre_race') as odds_basis,
    seen.observed_at as odds_observed_at,
    net_return(coalesce(paid.returned, rest.returned), commission) as returned
from named
inner join (select race_no, bet_type, age, observed_at, is_stale from staged_boards where is_seen) as seen
    using (race_no, bet_type)
left join settlements as paid using (race_id, bet_type, selection)
left join (select race_id, bet_type, returned from settlements where selection = 'others') as rest
    using (race_id, bet_type)
