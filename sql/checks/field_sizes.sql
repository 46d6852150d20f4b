-- Refuse a race with more runners than any real one.
-- Reads: runners, touched_races.
select error(format('race {} has {} runners, more than the limit of {}.', race_id, count(*), $max_runners))
from runners
where race_id in (select race_id from touched_races)
group by race_id
having count(*) > $max_runners
