-- One row per race of a results file.
-- Reads: incoming_rows.
create or replace temp table incoming_races as
with facts as (
    select
        given_race_id as race_id,
        min(row_no) as first_row,
        agreed(given_race_id, 'race_date', r.race_date, row_no) as race_date,
        agreed(given_race_id, 'post_time', r.post_time, row_no) as post_time,
        agreed(given_race_id, 'venue', r.venue, row_no) as venue,
        agreed(given_race_id, 'surface', r.surface, row_no) as surface,
        agreed(given_race_id, 'distance_m', r.distance_m, row_no) as distance_m,
        agreed(given_race_id, 'going', r.going, row_no) as going,
        agreed(given_race_id, 'places_paid', r.places_paid, row_no) as places_paid,
        agreed(given_race_id, 'market', r.market, row_no) as market
    from incoming_rows as r
    group by given_race_id
),

keys as (
    select
        *,
        strftime(race_date, '%Y%m%d') as ymd,
        local_race_key(id_as_date, race_date, venue, venue_code) as local_key,
        -- An id gives a key only if the venue is the one that it names, and never JRA's to a race that is called local.
        is_local_key(id_as_date) or coalesce(market, '') not in ('nar', 'banei') as fits_market,
        if(fits_market and (venue is null or venue_code = id_as_date[9:10]), id_as_date, null) as dated_key,
        if(fits_market and (venue is null or venue_code = id_as_meeting[5:6]), id_as_meeting, null) as met_key,
        if(starts_with(dated_key, ymd), dated_key, null) as as_date,
        if(starts_with(met_key, ymd[1:4]), met_key, null) as as_meeting
    from (select *, day_key(race_id) as id_as_date, meeting_key(race_id) as id_as_meeting from facts)
    left join (select venue, venue_code_of(venue) as venue_code from (select distinct venue from facts)) using (venue)
),

-- 12-digit ids that all begin with their race's date are date ids. Only for one course on one day might that be
-- chance (a meeting is numbered 6 at most); then the venue tells, or the ids are taken as they are.
reading as (
    select
        coalesce($id_form, case
            when count(as_date) <= count(*) / 2 or count(as_date) < count(as_meeting) then 'netkeiba'
            when
                count(as_meeting) < count(*) or count(distinct race_id[1:10]) > 1 or max(race_id[7:8]) > '06'
                then 'date'
            when bool_and(venue_code = race_id[9:10]) then 'date'
            when bool_and(venue_code = race_id[5:6]) then 'netkeiba'
        end) as id_form
    from keys
    where length(race_id) = 12 and not is_local_key(id_as_date)
)

select
    keys.* exclude (
        ymd, id_as_date, id_as_meeting, venue_code, local_key, fits_market, dated_key, met_key, as_date, as_meeting
    ),
    if(
        length(race_id) = 12 and id_form = 'netkeiba' and not is_local_key(id_as_date),
        met_key[1:4], coalesce(dated_key[1:8], met_key[1:4])
    ) as id_date,
    if(length(race_id) <> 12 or id_form = 'netkeiba', as_meeting, null) as jra_meeting_key,
    coalesce(
        local_key,
        if(length(race_id) <> 12 or id_form = 'date', as_date, null),
        ymd || jra_meeting_key[5:6] || jra_meeting_key[11:12]
    ) as jra_day_key
from keys cross join reading;

select error(format('{} and {} are the same race. Write its id one way.', min(race_id), max(race_id)))
from incoming_races
where jra_day_key is not null
group by jra_day_key
having count(distinct jra_meeting_key) <= 1 and count(*) > 1;
