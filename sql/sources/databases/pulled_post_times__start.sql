-- One row per notice of a new post time (TC); empty so far.
create or replace temp table pulled_post_times (
    race_id varchar, stage tinyint, freshness tinyint, announced_at timestamp, new_time timestamp, old_time timestamp
)
