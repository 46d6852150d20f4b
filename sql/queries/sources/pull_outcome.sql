-- One row: how much a pull brought and removed.
-- Reads: incoming_races, incoming_runners, removed_races.
select
    (select count(*) from incoming_races) as races,
    (select count(*) from incoming_runners) as runners,
    (select count(*) from removed_races) as removed
