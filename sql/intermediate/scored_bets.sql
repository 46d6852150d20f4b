-- One row per exotic selection that a model has just been scored on and that is kept.
-- Reads: new_bets, staged_boards, staged_races.
create or replace temp table scored_bets as
with named as (  -- noqa: ST03
    select new_bets.*, races.race_id, races.race_date, races.market, text_of_code(code) as selection
    from new_bets
    inner join staged_races as races using (race_no)
)

select
    named.* replace (if(seen.is_stale, 0, offer) as offer),
    if(seen.age is null, 'final', 'pre_race') as odds_basis,
    seen.observed_at as odds_observed_at
from paid_out('named') as named
inner join (select race_no, bet_type, age, observed_at, is_stale from staged_boards where is_seen) as seen
    using (race_no, bet_type)
