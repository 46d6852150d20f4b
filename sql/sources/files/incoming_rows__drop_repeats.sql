-- Leave one incoming row for each key: the last. Rows of one import that share a key must agree.
-- Reads: incoming_imports, incoming_keyed.
create or replace temp table incoming_repeats as
with repeated as (  -- Grouping by a hash first takes a fraction of the memory.
    select hash(model, race_id, horse_no, moment) as key_hash from incoming_keyed group by key_hash having count(*) > 1
)

select import_no, row_no, given_race_id, model, race_id, horse_no, moment, content
from incoming_keyed
where hash(model, race_id, horse_no, moment) in (select key_hash from repeated);

select
    error(format(
        '{}: rows {} and {} are both for horse {} in race {}, but differ.{}',
        any_value(source),
        line_of(arg_min(row_no, content)), line_of(arg_max(row_no, content)), horse_no, race_id,
        max(excel_hint(given_race_id))
    ))
from incoming_repeats inner join incoming_imports using (import_no)
group by import_no, model, race_id, horse_no, moment
having count(distinct content) > 1;

delete from incoming_rows using (
    select import_no, row_no from incoming_repeats
    qualify row_number() over (partition by import_no, model, race_id, horse_no, moment order by row_no desc) > 1
) as earlier
where incoming_rows.import_no = earlier.import_no and incoming_rows.row_no = earlier.row_no;

drop table temp.incoming_repeats;
