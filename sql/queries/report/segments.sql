-- One row per model, market and segment, in reading order.
-- Reads: segment_checks.
select *
from segment_checks
order by model, split_part(segment, '=', 1), try_cast(regexp_extract(segment, '\d+') as bigint), segment
