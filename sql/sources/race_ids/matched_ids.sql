-- One row per import and race id as written, with its race.
-- Reads: given_ids, given_imports, id_readings, id_votes.
create or replace temp table matched_ids as
select
    given_ids.*,
    coalesce(
        case if(given_imports.id_form = 'either', id_votes.id_form, coalesce(given_imports.id_form, 'netkeiba'))
            when 'date' then readings.by_date
            when 'netkeiba' then readings.by_netkeiba
        end,
        readings.id || if(readings.is_taken, '?', '')  -- Unmatched, so it must not pass for the race of that id.
    ) as race_id
from given_ids
inner join id_readings as readings on given_ids.given_race_id = readings.id
left join given_imports on given_ids.import_no = given_imports.import_no
left join id_votes on given_ids.import_no = id_votes.import_no
