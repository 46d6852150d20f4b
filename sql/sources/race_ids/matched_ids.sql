-- One row per import and race id as written, with its race.
-- Reads: given_ids, given_imports, id_readings, id_votes.
create or replace temp table matched_ids as
with formed as (
    select
        given_ids.*,
        -- A file that is imported again with its form settled settles it for the same ids before.
        coalesce(
            arg_max(nullif(given_imports.id_form, 'either'), import_no) over (
                partition by given_imports.source, given_race_id
                order by import_no rows between current row and unbounded following
            ),
            if(given_imports.id_form = 'either', id_votes.id_form, 'netkeiba')
        ) as id_form,
        coalesce(n_date = n_netkeiba and n_date > 0, false) as is_tied
    from given_ids
    left join given_imports using (import_no)
    left join id_votes using (import_no)
)

select
    formed.* exclude (id_form, is_tied),
    coalesce(
        case id_form when 'date' then readings.by_date when 'netkeiba' then readings.by_netkeiba end,
        -- A local race need not wait for JRA's card. A tie is the user's to settle, and holds up the whole import.
        if(readings.is_local and not is_tied, readings.by_date, null),
        readings.id || if(readings.is_taken, '?', '')  -- Unmatched, so it must not pass for the race of that id.
    ) as race_id
from formed
inner join id_readings as readings on formed.given_race_id = readings.id
