-- One row: whether any race is open, and when the last run that published began.
-- Reads: open_races, runs.
select
    (select count(*) > 0 from open_races) as any_open,
    (select max(started_at) from runs where outcome <> 'failed') as last_run
