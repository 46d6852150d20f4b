-- One row per model and touched race in which imports overlap, or ever did.
-- Reads: stored_keyed, touched_races.
create or replace temp table contested_races as
with shared_times as (
    select model, race_id
    from stored_keyed
    semi join touched_races using (race_id)
    group by model, race_id, moment
    having not bool_and(is_live) or min(coalesce(import_no, 0)) <> max(coalesce(import_no, 0))
)

select distinct model, race_id from shared_times
