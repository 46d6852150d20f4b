-- Replace the doubts about post times.
-- Reads: foreign_races, race_fields.
delete from doubts where code = 'time_zone';

insert into doubts by name
select race_id, race_date, 'post time' as subject, 'time_zone' as code, $text as reason
from race_fields
semi join foreign_races using (race_id)
where not has_result;
