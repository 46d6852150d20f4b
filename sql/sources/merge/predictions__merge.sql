-- Replace the predictions of the contested races by what their imports say together.
-- Reads: contested_races, imports, outranked, races, stated_predictions, stated_races.
delete from predictions using contested_races as contested
where predictions.model = contested.model and predictions.race_id = contested.race_id;

insert into predictions
with results as (
    select race_id, min(imported_at) as result_at
    from stated_races
    semi join contested_races using (race_id)
    inner join imports using (import_no)
    where has_winner
    group by race_id
),

stated as (
    select
        stated_predictions.*,
        coalesce(received_at <= coalesce(post_time, race_date::timestamp), false) as was_held,
        coalesce(received_at > coalesce(post_time, least(race_date + 1, result_at)), false) as came_late,
        predicted_at > coalesce(post_time, race_date + 1) as was_made_late
    from stated_predictions
    semi join contested_races using (model, race_id)
    anti join outranked on stated_predictions.rowid = outranked.stated_row
    left join races using (race_id)
    left join results using (race_id)
),

-- A blank withdraws what was said of the horse before it. From after the post it withdraws nothing from before.
standing as (
    select said.*
    from stated as said
    anti join (select * from stated where value is null) as blank
        on
            said.model = blank.model and said.race_id = blank.race_id and said.horse_no = blank.horse_no
            and coalesce(said.import_no, 0) <= blank.import_no
            and coalesce(said.predicted_at <= blank.predicted_at, said.import_no is distinct from blank.import_no)
            and not (said.was_held and blank.came_late)
            and (blank.was_made_late and not said.was_made_late) is not true
    where said.value is not null
),

-- A value that was held before the post is not replaced after it.
in_time as (
    select * from standing
    where not came_late
    union all by name
    select late.* from standing as late
    anti join (select * from standing where was_held) as held
        on
            late.model = held.model and late.race_id = held.race_id and late.horse_no = held.horse_no
            and late.predicted_at is not distinct from held.predicted_at
    where late.came_late
),

-- A value that comes again keeps the import, and so the time, with which it first came.
changes as (
    select * from in_time
    qualify value is distinct from lag(value) over (
            partition by model, race_id, horse_no, predicted_at order by import_no nulls first
        )
)

select * exclude (was_held, came_late, was_made_late)
from changes
qualify row_number() over (partition by model, race_id, horse_no, predicted_at order by import_no desc) = 1
order by model, race_id, horse_no, predicted_at;
