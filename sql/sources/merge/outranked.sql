-- One row per contested prediction that yields to a later-named file of its source, though that was read before it.
-- Reads: contested_races, imports, restatements, stated_predictions.
create or replace temp table outranked as
with stated as (select rowid as stated_row, * from stated_predictions semi join contested_races using (model, race_id)),

filed as (select import_no, pattern, source from imports where pattern is not null),

said as (
    select stated.*, pattern, source from stated inner join filed using (import_no)
    union all
    select stated.*, pattern, source
    from stated
    inner join restatements as again
        on
            stated.import_no = again.stored_under and stated.model = again.model
            and stated.given_race_id = again.given_race_id
    inner join filed on again.import_no = filed.import_no
),

-- A row stands for the last-named file that said it.
named as (
    select stated_row, import_no, model, race_id, horse_no, predicted_at, pattern, max(source) as source
    from said
    group by all
)

select stated_row from named
semi join filed using (import_no, pattern)
qualify source < max(source) over (partition by model, race_id, horse_no, predicted_at, pattern order by import_no)
