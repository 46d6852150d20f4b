-- One row per settled race that comes again as a card, which does not undo its result.
-- Reads: incoming_runners, stored_runners.
create or replace temp table kept_results as
select distinct race_id from stored_runners
where
    finish_pos = 1
    and race_id in (select race_id from incoming_runners where status = 'entered')
    and race_id not in (select race_id from incoming_runners where finish_pos = 1)
