-- The last run of all, and the last one that was not a race-day run, latest first.
-- Reads: runs.
select * from runs
where run_no in ((select max(run_no) from runs), (select max(run_no) from runs where kind <> 'race_day'))
order by run_no desc
