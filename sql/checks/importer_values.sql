-- Refuse what an importer's early versions wrote: prize money in place of the post time, and odds left in tenths.
-- The inverse odds of a whole field sum to about 1.25, and to a tenth of that if they are in tenths.
-- Reads: pulled_finals, pulled_odds, pulled_races, pulled_runners.
select jv_refuse(race_id, 'post time', strftime(post_time, '%H%M')) from pulled_races where hour(post_time) = 0;

with books as (
    select race_id, count(win_odds) as n_priced, sum(1 / win_odds) as total, min(win_odds) as shortest
    from (
        select race_id, 'runners' as origin, null as freshness, null as observed_at, win_odds from pulled_runners
        union all
        select race_id, 'finals', null, null, win_odds from pulled_finals
        union all
        select race_id, 'snapshots', freshness, observed_at, win_odds from pulled_odds
    )
    group by race_id, origin, freshness, observed_at
),

fields as (
    select race_id, count(*) as n_starters from pulled_runners
    where mishap is distinct from 'scratched'
    group by race_id
)

select error(format('race {} has odds ten times too long: its favourite is at {}.', race_id, shortest))
from books inner join fields using (race_id)
where n_priced >= greatest(n_starters, 2) and total < 0.3;
