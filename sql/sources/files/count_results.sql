select
    count(distinct race_id) as races,
    count(distinct race_id) filter (where finish_pos = 1) as settled,
    count(*) as runners,
    (select count(win_odds) from incoming_rows) - count(win_odds) as early_odds
from incoming_runners
