-- One row per race, with its market: the one that is stated, or else that of its id or its venue.
-- Reads: races, runners.
create or replace temp table race_markets as
with venues as (
    select venue, market_of_code(venue_code_of(venue)) as in_japan, market_abroad(venue) as abroad
    from (select distinct venue from races)
),

-- An id can show its market and still give no key, as when it fits two forms.
unkeyed as (
    select race_id, market_of_code(coalesce(as_date[9:10], as_meeting[5:6])) as in_japan
    from (
        select race_id, race_date, day_key(race_id) as as_date, meeting_key(race_id) as as_meeting
        from races
        where jra_day_key is null and venue is null
    )
    where coalesce(as_date, as_meeting)[1:4] = year(race_date)::varchar
),

settled as (select distinct race_id from runners where status <> 'scratched' and (finish_pos = 1 or win_payout > 0)),

told as (
    select
        race_id,
        race_date,
        coalesce(market_of_code(jra_day_key[9:10]), venues.in_japan, unkeyed.in_japan) as japanese_market,
        settled.race_id is not null as has_result,
        coalesce(market, japanese_market, abroad, if(venue is null, null, 'other')) as own_market
    from races
    left join venues using (venue)
    left join unkeyed using (race_id)
    left join settled using (race_id)
),

-- A race that tells nothing joins the earlier results, for as long as those are all of one market.
first_market as (
    select
        arg_min(own_market, first_day) as market,
        min(first_day) as sole_after,
        coalesce(list(first_day order by first_day)[2], 'infinity') as sole_until
    from (
        select own_market, min(race_date) as first_day
        from told
        where has_result and own_market is not null
        group by all
    )
),

-- It does not if such races came before that market's, or have had an exchange's odds while it is a pool.
silent_days as (
    select race_date, count(book) >= $MIN_RACES_TO_TELL_EXCHANGE and median(book) * $EXCHANGE_RETURN < 1 as is_exchange
    from (
        select race_id, race_date, sum(1 / win_odds) as book
        from told
        inner join runners using (race_id)
        where own_market is null and has_result
        group by all
    )
    group by race_date
),

joinable as (
    select
        any_value(market) as market,
        any_value(sole_after) as sole_after,
        least(
            any_value(sole_until),
            min(race_date) filter (where race_date <= sole_after or is_exchange and market in ('jra', 'nar', 'banei'))
            - 1
        ) as sole_until
    from first_market
    left join silent_days on true
)

select
    race_id,
    coalesce(own_market, if(race_date > sole_after and race_date <= sole_until, joinable.market, 'other')) as market,
    japanese_market is not null as is_in_japan
from told
cross join joinable
