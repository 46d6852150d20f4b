-- The imports that were taken back after the last run that looked at every day and model.
-- Reads: imports, runs.
select import_no
from imports
where undone_at >= (
        select coalesce(max(started_at), '-infinity') from runs
        where kind <> 'race_day' and only_models = [] and outcome <> 'failed'
    )
