-- One row: when the last run began that did all that a scheduled one would.
-- Reads: runs.
select max(started_at) as started_at
from runs
where as_of is null and only_models = [] and ($race_day or kind <> 'race_day')
