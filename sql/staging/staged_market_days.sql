-- One row per market and race day, with a hash of all that its odds teach, and one of all its days so far.
-- The days before $from_date are taken as stored.
-- Hashes are hashed again before they are summed, or swapping two horses' values could cancel out.
-- Reads: boards, imports, odds, payouts, staged_races, state_market_days.
create or replace temp table staged_market_days as
with odds_by_race as (
    select
        race_id,
        sum(hash(hash(
            horse_no, observed_at, if(observed_at > imported_at, imported_at, null), win_odds, place_odds_low,
            place_odds_high, is_withdrawn
        ))) as digest
    from odds
    left join imports using (import_no)
    semi join (select * from staged_races where race_date >= $from_date) using (race_id)
    group by race_id
),

exotics_by_race as (
    select race_id, sum(digest) as digest
    from (
        select
            race_id,
            hash(hash(bet_type, observed_at, if(observed_at > imported_at, imported_at, null), boards.digest)) as digest
        from boards
        left join imports using (import_no)
        union all
        select race_id, hash(hash(bet_type, selection, payout)) from payouts
    )
    group by race_id
),

days as (
    select
        races.market,
        races.race_date,
        hash(sum(hash(hash(races.digest, races.is_settled, odds_by_race.digest, exotics_by_race.digest))), $settings)
            as digest
    from staged_races as races
    left join odds_by_race using (race_id)
    left join exotics_by_race using (race_id)
    where races.race_date >= $from_date
    group by races.market, races.race_date
    union all
    select * from state_market_days where race_date < $from_date
)

select *, sum(hash(digest)) over (partition by market order by race_date) as digest_so_far from days
