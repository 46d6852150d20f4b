-- One row per segment that metrics are sliced by. Numbers 1 to 5 are the odds bands, which differ between horses.
-- Reads: race_labels.
create or replace temp table segments as
select
    unnest(range(6))::smallint as segment_no,
    unnest(['all', 'odds=1-3', 'odds=3-10', 'odds=10-30', 'odds=30-100', 'odds=100+']) as segment
union all
select (5 + row_number() over ())::smallint, segment
from (select distinct unnest([venue, surface, distance, field]) as segment from race_labels)
where segment is not null
