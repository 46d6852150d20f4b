-- One row per stored board of $bet_type that came from the race database, in use or not.
-- Reads: boards, stated_boards.
create or replace temp table pulled_board_times as
select race_id, observed_at from boards where bet_type = $bet_type and import_no is null
union
select race_id, observed_at from stated_boards where bet_type = $bet_type and import_no is null
