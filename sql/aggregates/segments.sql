-- One row per segment that metrics are sliced by, and one per race with the numbers of its segments.
create or replace temp table race_labels as
select
    race_no,
    'venue=' || venue as venue,
    'surface=' || surface as surface,
    'distance=' || case
        when distance_m < 1400 then '0-1399'
        when distance_m < 1800 then '1400-1799'
        when distance_m < 2200 then '1800-2199'
        when distance_m >= 2200 then '2200+'
    end as distance,
    'field=' || case
        when n_starters <= 8 then '1-8' when n_starters <= 12 then '9-12' when n_starters <= 16 then '13-16' else '17+'
    end as field
from staged_races
inner join races using (race_id);

-- Numbers 1 to 5 are the odds bands, which differ from horse to horse.
create or replace temp table segments as
select unnest(range(6))::smallint as segment_no,
    unnest(['all', 'odds=1-3', 'odds=3-10', 'odds=10-30', 'odds=30-100', 'odds=100+']) as segment
union all
select (5 + row_number() over ())::smallint, segment
from (select distinct unnest([venue, surface, distance, field]) as segment from race_labels)
where segment is not null;

create or replace temp table race_segments as
select
    race_no,
    venue.segment_no as venue,
    surface.segment_no as surface,
    distance.segment_no as distance,
    field.segment_no as field
from race_labels
left join segments as venue on race_labels.venue = venue.segment
left join segments as surface on race_labels.surface = surface.segment
left join segments as distance on race_labels.distance = distance.segment
left join segments as field on race_labels.field = field.segment;
