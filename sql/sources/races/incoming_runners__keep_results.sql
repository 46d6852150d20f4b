-- Leave out the cards of races that are settled already.
-- Reads: kept_results.
delete from incoming_runners
where race_id in (select race_id from kept_results) and (status = 'entered' or $are_whole)
