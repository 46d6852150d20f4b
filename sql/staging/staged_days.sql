-- One row per model and race day from $from_date, with a hash of all that its rows depend on.
-- Hashes are hashed again before they are summed, or swapping two horses' values could cancel out.
-- Reads: odds, predictions, staged_races, staged_spent.
create or replace temp table staged_days as
with odds_by_race as (
    select
        race_id,
        sum(hash(hash(horse_no, observed_at, win_odds, place_odds_low, place_odds_high, is_withdrawn))) as digest
    from odds
    semi join (select * from staged_races where race_date >= $from_date) using (race_id)
    group by race_id
),

predictions_by_race as (
    select
        model,
        race_id,
        sum(hash(hash(horse_no, kind, value, predicted_at, received_at))) as digest
    from predictions
    semi join (select * from staged_races where race_date >= $from_date) using (race_id)
    group by model, race_id
)

select
    predicted.model,
    races.race_date,
    hash(
        sum(hash(hash(predicted.digest, races.digest, races.is_settled, odds_by_race.digest, staged_spent.amount))),
        coalesce(races.race_date <= (($trained_until::json)::map (varchar, date))[predicted.model], false),
        list_contains($vouched::varchar[], predicted.model),
        $settings
    ) as digest
from predictions_by_race as predicted
inner join staged_races as races using (race_id)
left join odds_by_race using (race_id)
-- A race that closes leaves its stakes spent, which can change those of the day's other races.
left join staged_spent using (model, race_id)
group by predicted.model, races.race_date
