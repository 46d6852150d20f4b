-- Scratch the runners that a standing notice names, unless they have a result, pulled or stored.
-- Reads: pulled_scratches, runners.
update pulled_runners set mishap = 'scratched'
from (
    select race_id, horse_no from pulled_scratches
    group by race_id, horse_no
    having arg_max(stage is distinct from 9, (freshness, stage))
    except
    select race_id, horse_no from runners
    where finish_pos is not null or status in ('did_not_finish', 'disqualified')
) as notice
where
    pulled_runners.race_id = notice.race_id and pulled_runners.horse_no = notice.horse_no
    and not pulled_runners.has_result
