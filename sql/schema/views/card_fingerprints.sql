-- One row per model and recent race with no winner, with a hash of its inputs that every DuckDB client computes alike.
-- Reads: boards, models, odds, predictions, races, runners.
create or replace view card_fingerprints as
with cards as (
    select race_id, race_date, concat_ws(' ', race_date, post_time, places_paid) as facts
    from races
    anti join (select race_id from runners where finish_pos = 1 or win_payout > 0) using (race_id)
    where race_date >= current_date - 2
),

entries as materialized (select * from runners semi join cards using (race_id)),

inputs as (
    select race_id, concat_ws(' ', horse_no, status, win_odds, place_odds_low, place_odds_high) as line from entries
    union all
    select race_id, concat_ws(' ', horse_no, observed_at, win_odds, place_odds_low, place_odds_high, is_withdrawn)
    from odds
    semi join cards using (race_id)
    union all
    select race_id, concat_ws(' ', bet_type, observed_at, digest) from boards semi join cards using (race_id)
),

fields as (select race_id, md5(string_agg(line, ',' order by line)) as field from inputs group by race_id),

-- An ensemble rests on its members' predictions.
users as (select distinct model as ensemble, unnest(members) as model from models),

own as (
    select model, race_id, concat_ws(' ', horse_no, value, predicted_at, received_at) as line
    from predictions
    semi join entries using (race_id, horse_no)
),

predicted as (
    select * from own
    union all
    select ensemble, race_id, model || line from own inner join users using (model)
)

select model, race_id, race_date, md5(facts || field || string_agg(line, ',' order by line)) as fingerprint
from predicted
inner join fields using (race_id)
inner join cards using (race_id)
group by model, race_id, race_date, facts, field;

comment on view card_fingerprints is 'One row per model and recent race with no winner. Its numbers are outdated once this differs from state_cards.';
comment on column card_fingerprints.model is 'The model''s name.';
comment on column card_fingerprints.race_id is 'As in races.';
comment on column card_fingerprints.race_date is 'The day of the race.';
comment on column card_fingerprints.fingerprint is 'A hash of the card, its odds and the model''s predictions.';
