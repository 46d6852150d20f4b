-- One row per incoming race, with the earlier import that said the very same, if none has spoken since.
-- The race database is compared with itself alone, so reading it again never outranks a file.
-- Reads: incoming_races, incoming_runners, stated_races.
create or replace temp table new_statements as
with fields as (
    select
        race_id,
        bool_or(finish_pos = 1 or win_payout > 0) is true as has_winner,
        sum(hash(hash(
            horse_no, horse_name, status, finish_pos::integer, win_odds, place_odds_low, place_odds_high, win_payout,
            place_payout
        ))) as runners_digest
    from incoming_runners
    group by race_id
),

incoming as (
    select
        $import_no::integer as import_no, race_id as given_race_id, race_id, race_date, post_time, venue, surface,
        distance_m, going, places_paid, market, jra_day_key, jra_meeting_key, $is_pulled as is_pulled, has_winner,
        hash(
            race_id, race_date, post_time, venue, surface, distance_m, going, places_paid, market, jra_day_key,
            jra_meeting_key, is_pulled, runners_digest
        ) as digest
    from incoming_races
    inner join fields using (race_id)
),

latest as (
    select arg_max_null(digest, import_no) as digest, max(import_no) as stored_under
    from stated_races
    where is_pulled or not $is_pulled
    group by race_id, has_winner and $is_pulled
)

select incoming.*, latest.stored_under from incoming left join latest using (digest)
