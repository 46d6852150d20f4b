-- One row per statement about a local race that has no key, as calib 0.1.0 stored them.
-- Reads: stated_races.
create or replace temp table late_keys as
with unkeyed as (
    select import_no, given_race_id, race_id, race_date, venue, has_winner, day_key(given_race_id) as id_as_date
    from stated_races
    where jra_day_key is null
)

select
    import_no, given_race_id, race_id, local_race_key(id_as_date, race_date, venue, venue_code) as day_key,
    -- Format 1 may hold one race under two ids. Merging needs them in an order, so one counts as the earlier.
    if(import_no = 0, 1 - row_number() over forms, import_no) as new_import_no
from unkeyed
left join (select venue, venue_code_of(venue) as venue_code from (select distinct venue from unkeyed)) using (venue)
where day_key is not null
window forms as (partition by import_no, day_key order by has_winner desc, given_race_id desc)
