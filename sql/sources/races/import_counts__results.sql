-- One row: how many runners the merge adds and changes, and whether stored ids could now match otherwise.
-- Reads: merged_races, merged_runners, races, runners, touched_races.
create or replace temp table import_counts as
select
    $import_no::integer as import_no,
    count(*) filter (where stored.status is null) as rows_added,
    count(stored.status) filter (where hash(stored) <> hash(merged)) as rows_replaced,
    count(stored.status) <> count(*) or count(merged.status) <> count(*) or exists (
        select race_id, race_date, jra_day_key, jra_meeting_key from merged_races
        except
        select race_id, race_date, jra_day_key, jra_meeting_key from races
    ) as changes_keys
from merged_runners as merged
full join (select * from runners semi join touched_races using (race_id)) as stored using (race_id, horse_no)
