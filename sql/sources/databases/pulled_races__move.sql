-- Give each card the post time of its latest notice. A result's record is later than any notice. So is a card that
-- has moved further the same way, to a time that no notice starts from.
-- Reads: pulled_post_times.
update pulled_races set post_time = notice.new_time
from (
    select *, list(old_time) over (partition by race_id) as old_times
    from pulled_post_times
    qualify row_number() over (partition by race_id order by announced_at desc, freshness desc, new_time desc) = 1
) as notice
where
    pulled_races.race_id = notice.race_id
    and notice.stage is distinct from 9
    and notice.new_time is not null
    and coalesce(pulled_races.stage, 2) < 3
    and not coalesce(
        (pulled_races.post_time > notice.new_time) = (notice.new_time > notice.old_time)
        and not list_contains(notice.old_times, pulled_races.post_time),
        false
    )
