-- Take the horse's number from the ids that end in it, and drop the rows that have none yet.
-- Reads: incoming_ids.
update incoming_rows
set horse_no = right(given_race_id, 2)::integer, given_race_id = given_race_id[:-3]
where import_no = $import_no and (
        select
            bool_and(coalesce(
                ends_in_horse(id)
                and (not $has_horse_no or (lowest = highest and try_cast(right(id, 2) as integer) = lowest)),
                false
            ))
        from incoming_ids
    );

-- Number 0 is JRA's entry before the draw, left beside the horse's numbered row.
select refuse(row_no, 'horse_no', '0', 'numbers start at 1')
from incoming_ids
where if(lowest = 0, coalesce(day_key(id), meeting_key(id)) is null, false);

delete from incoming_rows where horse_no = 0;
