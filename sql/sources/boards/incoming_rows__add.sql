-- Add the keys of one batch to incoming_rows. Other bet types and JV-Data's closing odds are not read further.
-- Reads: given_keys.
insert into incoming_rows
with cells as (
    select
        *,
        as_announced(observed_at) as announced,
        coalesce(day_of_race, try_cast(id_date as date)) as race_day
    from keyed_cells('given_keys', $has_race_id, false, $max_horse_no, $timezone)
)

select
    $import_no,
    row_no,
    if(fault is null, given_race_id, refuse_row(row_no, fault)),
    null,
    checked(
        row_no, 'observed_at', observed_at, as_moment(observed_at, announced, day_of_race, race_day, $timezone),
        time_advice()
    ),
    if(
        bet_type = 'other' or bet_type in (select bet_type from selection_shapes()), bet_type,
        refuse(row_no, 'bet_type', bet_type, 'write win, place, quinella, wide, exacta, trio or trifecta')
    ),
    n_rows,
    bet_type <> 'other' and (announced is null or coalesce(stage, '1') in ('1', '2')),
    key_of($import_no, row_no)
from cells
