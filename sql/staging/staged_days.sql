-- One row per model, market and race day from $from_date, with a hash of all that its rows depend on.
-- Reads: ensemble_members, race_digests, staged_market_days, staged_races, staged_spent.
create or replace temp table staged_days as
with days as (
    select
        predicted.model,
        races.market,
        races.race_date,
        sum(hash(hash(predicted.digest, race_id, staged_spent.amount))) as digest
    from race_digests as predicted
    inner join staged_races as races using (race_id)
    -- A race that closes leaves its stakes spent, which can change those of the day's other races.
    left join staged_spent using (model, race_id)
    group by predicted.model, races.market, races.race_date
)

select
    model,
    market,
    race_date,
    hash(
        days.digest,
        markets.digest_so_far,
        coalesce(race_date <= (($trained_until::json)::map (varchar, date))[model], false),
        list_contains($vouched::varchar[], model),
        model in (select member from ensemble_members),
        (select list(member order by rowid) from ensemble_members where ensemble_members.model = days.model)
    ) as digest
from days
inner join staged_market_days as markets using (market, race_date)
