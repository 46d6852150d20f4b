-- One row per judged starter and probability that it has. A series is one probability in one of sum_groups.
-- Reads: judged_starters.
create or replace temp view judged_probabilities as
select
    group_no * 8 + probability_no as series,
    probability_no <= 2 as is_by_segment,
    * exclude (group_no, probability_no)
from (
    select 1 as probability_no, p_raw as p, won as hit, * from judged_starters
    union all
    select 2, p_win, won, * from judged_starters
    union all
    select 3, p_market, won, * from judged_starters
    union all
    select 4, p_blend, won, * from judged_starters
    union all
    select 5, p_place, placed, * from judged_starters
)
where p is not null
