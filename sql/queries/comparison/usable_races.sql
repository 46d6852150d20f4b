-- One row per settled race that $model has been run on, and that may fit or judge a calibrator.
-- Reads: calibrated, staged_races.
select races.race_no
from calibrated
inner join staged_races as races using (race_id)
where model = $model and won is not null
group by races.race_no
having not bool_or(list_has_any(string_split(coalesce(note_codes, ''), ' '), $unusable_codes))
