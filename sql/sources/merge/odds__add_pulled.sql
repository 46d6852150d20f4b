-- Add the pulled snapshots. Earlier ones stay, though the source may have overwritten them.
-- Reads: changed_prices.
delete from odds using changed_prices as changed
where
    odds.race_id = changed.race_id and odds.horse_no = changed.horse_no and odds.observed_at = changed.observed_at
    and odds.import_no is null;

insert into odds by name select *, race_id as given_race_id from changed_prices order by race_id, observed_at, horse_no;
