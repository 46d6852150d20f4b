-- One row per race with incoming predictions or odds that are new, or whose repeating may change which file wins.
-- Reads: incoming_groups, repeated_races, stated_predictions.
create or replace temp table touched_races as
select race_id from incoming_groups
union
select race_id from stated_predictions
semi join (select * from repeated_races where is_file) using (model, given_race_id)
