-- One row per incoming bet type: how much of it there is, and how much waits for its race.
-- Reads: incoming_boards, races.
select
    bet_type,
    sum(n_amounts) as n_amounts,
    count(distinct race_id) as races,
    count(distinct race_id) filter (where races.race_date is null) as unmatched,
    min(given_race_id) filter (where races.race_date is null) as example,
    count(observed_at) > 0 as has_timed,
    count(observed_at) < count(*) as has_final,
    sum(n_amounts - len(horses)) filter (where bet_type in ('win', 'place')) as n_horseless
from incoming_boards
left join races using (race_id)
group by bet_type
order by min(list_position(['win', 'place', 'quinella', 'wide', 'exacta', 'trio', 'trifecta'], bet_type))
