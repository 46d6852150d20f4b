-- One row per statement about a touched race and bet type on which imports overlap, or ever did.
-- Of those that share a time, the latest is in use. Files outrank the race database.
-- Reads: stored_keyed, touched_races.
create or replace temp table contested_boards as
with statements as (
    select
        race_id, model as bet_type, moment as observed_at, import_no, given_race_id,
        bool_or(is_live) as is_live, not bool_and(stored_keyed.is_live) as is_kept
    from stored_keyed
    semi join touched_races using (race_id)
    group by race_id, model, moment, import_no, given_race_id
),

ranked as (
    select
        *,
        row_number() over (
            partition by race_id, bet_type, observed_at order by import_no desc nulls last, given_race_id desc
        ) = 1 as is_in_use,
        hash(race_id, bet_type, observed_at, import_no, given_race_id) as statement
    from statements
)

select * from ranked qualify bool_or(is_kept or not is_in_use) over (partition by race_id, bet_type)
