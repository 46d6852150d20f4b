-- One row per probability in each of sum_groups, numbered as in judged_probabilities.
-- Reads: sum_groups.
create or replace temp view sum_series as
select
    group_no * 8 + probability_no as series, model, market, year, version, probability,
    probability_no <= 2 as is_by_segment
from sum_groups
cross join (
    values (1, 'p_raw'), (2, 'p_win'), (3, 'p_market'), (4, 'p_blend'), (5, 'p_place')
) as probabilities (probability_no, probability)
