-- One row per model and open race, with whether its published numbers are there and up to date.
-- Reads: calibrated, card_fingerprints, models, open_races, runners, state_cards.
create or replace view open_races_by_model as
with cards as (
    select race_id, race_date from open_races anti join (select race_id from runners where finish_pos = 1) using (race_id)
),

published as (
    select
        model,
        race_id,
        bool_and(win_odds is not null or coalesce(contains(note_codes, 'broken_book'), false)) as has_odds,
        count(ev) > 0 as has_ev
    from calibrated
    semi join cards using (race_id)
    group by model, race_id
)

select
    model,
    race_id,
    cards.race_date,
    case
        when held.fingerprint is null then 'no predictions'
        when held.fingerprint <> coalesce(scored.fingerprint, '') then 'outdated'
        when published.has_odds is null then 'no predictions'
        when not published.has_odds then 'no odds'
        when not published.has_ev then 'no ev'
        else 'scored'
    end as state
from (
    select model from models
    union
    select model from card_fingerprints semi join cards using (race_id)
) as every_model
cross join cards
left join card_fingerprints as held using (model, race_id)
left join state_cards as scored using (model, race_id)
left join published using (model, race_id);

comment on view open_races_by_model is 'One row per model and open race: is there a current ev? Only then are its bets offered.';
comment on column open_races_by_model.model is 'The model''s name.';
comment on column open_races_by_model.race_id is 'As in races.';
comment on column open_races_by_model.race_date is 'The day of the race.';
comment on column open_races_by_model.state is 'scored; no predictions; no odds; no ev (calibrated.note says why); or outdated: its inputs changed after the last run.';
