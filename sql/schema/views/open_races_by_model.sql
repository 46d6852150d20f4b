-- One row per model and open race, with whether its published numbers are there and up to date.
-- Reads: calibrated, models, odds, open_races, predictions, runners, state_days.
create or replace view open_races_by_model as
with cards as (
    select race_id, race_date from open_races anti join (select race_id from runners where finish_pos = 1) using (race_id)
),

prices as (
    select race_id, horse_no, observed_at, win_odds, is_withdrawn
    from odds
    semi join cards using (race_id)
    where win_odds is not null or is_withdrawn
    qualify observed_at = max(observed_at) over (partition by race_id)
),

-- The field and its prices as they stand now.
fields as (
    select
        race_id,
        horse_no,
        max(prices.observed_at) over (partition by race_id) as latest_at,
        if(latest_at is null, runners.win_odds, prices.win_odds) as latest_odds,
        runners.status = 'scratched' or prices.is_withdrawn is true as is_out
    from runners
    semi join cards using (race_id)
    left join prices using (race_id, horse_no)
),

predicted as (
    select model, race_id, horse_no, max(received_at) as received_at
    from predictions
    semi join cards using (race_id)
    group by model, race_id, horse_no
),

scored as (
    select
        model,
        race_id,
        bool_or(
            if(
                is_out,
                published.model is not null,
                published.verdict is null or predicted.received_at > coalesce(last_received_at, '-infinity')
                or (published.win_odds, published.odds_observed_at) is distinct from (latest_odds, latest_at)
            )
        ) as is_outdated,
        bool_and(is_out or latest_odds is not null) as has_odds,
        count(published.ev) > 0 as has_ev
    from predicted
    inner join fields using (race_id, horse_no)
    left join (select * from calibrated semi join cards using (race_id)) as published using (model, race_id, horse_no)
    left join state_days using (model, race_date)
    group by model, race_id
    having is_outdated or not bool_and(is_out)
)

select
    model,
    race_id,
    cards.race_date,
    case
        when scored.has_odds is null then 'no predictions'
        when scored.is_outdated then 'outdated'
        when not scored.has_odds then 'no odds'
        when not scored.has_ev then 'no ev'
        else 'scored'
    end as state
from (
    select model from models
    union
    select model from predicted
) as every_model
cross join cards
left join scored using (model, race_id);

comment on view open_races_by_model is 'One row per model and open race: is there a current ev? Only then are its bets offered.';
comment on column open_races_by_model.model is 'The model''s name.';
comment on column open_races_by_model.race_id is 'As in races.';
comment on column open_races_by_model.race_date is 'The day of the race.';
comment on column open_races_by_model.state is 'scored; no predictions; no odds; no ev (calibrated.note says why); or outdated: odds, predictions or a scratch came after the last run.';
