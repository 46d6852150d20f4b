-- One row per board that is used, as the numerics take it.
-- Reads: boards, staged_boards.
select race_no, bet_type, names, age, win_odds, selections, odds, odds_high
from (select *, coalesce(observed_at, final_time()) as board_at from boards)
inner join (select * exclude (observed_at), coalesce(observed_at, final_time()) as board_at from staged_boards)
    using (race_id, bet_type, board_at)
