-- One row per model and reason. Notes that only qualify a value are not counted.
delete from left_out;

insert into left_out by name
with noted as (
    select model, note, count(*) as n_rows, min(race_date) as first_date, max(race_date) as last_date
    from calibrated
    where ev is null
    group by model, note
),

reasons as (select unnest(string_split(note, '; ')) as reason, * from noted)

select model, reason, sum(n_rows) as n_rows, min(first_date) as first_date, max(last_date) as last_date
from reasons
where reason similar to '(not calibrated|no ev).*'
group by model, reason
union all by name
select model, 'no row: no such horse in the results, such as in race ' || example as reason, n_unmatched as n_rows
from staged_matches
where n_unmatched > 0
union all by name
select model, 'no row: scratched' as reason, n_scratched as n_rows
from staged_matches
where n_scratched > 0
