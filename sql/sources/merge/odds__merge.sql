-- Replace the odds of the contested races by what their imports say together. Files outrank the race database.
-- Reads: contested_races, stated_odds.
delete from odds where race_id in (select race_id from contested_races);

insert into odds
with stated as (
    select
        *,
        coalesce(import_no, 0) as turn,
        bool_or(win_odds is not null or is_withdrawn) over race as states_win,
        count(place_odds_low) over race > 0 as states_low,
        count(place_odds_high) over race > 0 as states_high
    from stated_odds
    semi join contested_races using (race_id)
    window race as (partition by import_no, race_id)
)

select
    race_id,
    horse_no,
    observed_at,
    arg_max_null(win_odds, turn) filter (where states_win),
    arg_max_null(place_odds_low, turn) filter (where states_low),
    arg_max_null(place_odds_high, turn) filter (where states_high),
    coalesce(arg_max(is_withdrawn, turn) filter (where states_win), false),
    arg_max(given_race_id, turn),
    max(import_no)
from stated
group by race_id, horse_no, observed_at
order by race_id, observed_at, horse_no;
