-- Append one run.
insert into runs by name
select
    coalesce(max(run_no), 0) + 1 as run_no,
    $started_at as started_at,
    $seconds as seconds,
    $kind as kind,
    $only_models as only_models,
    $as_of as as_of,
    $outcome as outcome,
    $rescored as rescored,
    $error as error,
    $calib_version as calib_version
from runs
