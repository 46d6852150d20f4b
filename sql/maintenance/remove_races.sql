-- Delete the races that the source has withdrawn.
-- Reads: removed_races.
-- Changes: boards, doubts, odds, payouts, races, runners, stated_boards, stated_odds, stated_payouts, stated_races,
-- stated_runners.
delete from races where race_id in (select race_id from removed_races);

delete from runners where race_id in (select race_id from removed_races);

delete from stated_runners
where given_race_id in (select given_race_id from stated_races semi join removed_races using (race_id));

delete from stated_races where race_id in (select race_id from removed_races);

delete from odds where import_no is null and race_id in (select race_id from removed_races);

delete from stated_odds where import_no is null and race_id in (select race_id from removed_races);

delete from boards where import_no is null and race_id in (select race_id from removed_races);

delete from payouts where import_no is null and race_id in (select race_id from removed_races);

delete from stated_boards where import_no is null and race_id in (select race_id from removed_races);

delete from stated_payouts where import_no is null and race_id in (select race_id from removed_races);

delete from doubts where race_id in (select race_id from removed_races);
