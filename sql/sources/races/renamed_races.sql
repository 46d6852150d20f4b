-- One row per touched id, or other form of it, whose race is stored under another name than it should be.
-- The forms of an id are one race, named by the race database's key, another of 16 digits, or else the latest form.
-- Reads: stated_races, touched_races.
create or replace temp table renamed_races as
with touched as (select * from stated_races semi join touched_races using (race_id)),

related as (
    select given_race_id from touched
    union
    select given_race_id from stated_races semi join touched using (jra_day_key)
),

ids as (
    select
        given_race_id,
        list(distinct race_id) as old_ids,
        (bool_or(is_pulled) is true, length(given_race_id) = 16, max(import_no), given_race_id) as precedence,
        arg_max(jra_day_key, (has_winner, import_no)) as day_key,
        arg_max(jra_meeting_key, import_no) as own_meeting_key
    from stated_races
    semi join related using (given_race_id)
    group by given_race_id
),

named as (
    select
        given_race_id,
        unnest(old_ids) as old_id,
        arg_max(given_race_id, precedence) over (partition by coalesce(day_key, '=' || given_race_id), meeting_key)
            as new_id
    from (select *, coalesce(own_meeting_key, max(own_meeting_key) over (partition by day_key)) as meeting_key from ids)
)

select * from named where old_id <> new_id
