-- One row per race, with the numbers of its segments.
-- Reads: race_labels, segments.
create or replace temp table race_segments as
select
    race_no, race_id, race_date, market, n_winners,
    venue.segment_no as venue,
    surface.segment_no as surface,
    distance.segment_no as distance,
    field.segment_no as field
from race_labels
left join segments as venue on race_labels.venue = venue.segment
left join segments as surface on race_labels.surface = surface.segment
left join segments as distance on race_labels.distance = distance.segment
left join segments as field on race_labels.field = field.segment
