-- Every pull on a race day adds the latest boards, which are too large to keep them all. Drop those since overtaken.
-- Reads: pulled_board_times, pulled_races.
-- Changes: boards, stated_boards.
create or replace temp table overtaken as
select * from pulled_board_times semi join pulled_races using (race_id) where observed_at is not null
except
select * from thinned('pulled_board_times', $cut_off);

delete from boards as own using overtaken
where
    own.race_id = overtaken.race_id and own.observed_at = overtaken.observed_at and own.bet_type = $bet_type
    and own.import_no is null;

delete from stated_boards as own using overtaken
where
    own.race_id = overtaken.race_id and own.observed_at = overtaken.observed_at and own.bet_type = $bet_type
    and own.import_no is null;

drop table temp.overtaken;
