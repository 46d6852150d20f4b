-- One row per kind of doubt, with its latest example.
-- Reads: shown_doubts.
select
    subject,
    count(distinct race_id) as n_races,
    arg_max(
        concat_ws(' ', race_id, 'horse ' || horse_no, 'at ' || observed_at) || ': ' || reason,
        (race_date, race_id, observed_at, horse_no)
    ) as example
from shown_doubts
group by subject, code
order by subject, code
