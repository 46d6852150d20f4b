-- Decode one batch of the list of boards. Its cells go back to the server in a condition, so they must be numbers.
-- Reads: given_cells.
insert into pulled_heads
select
    race_id, observed_at, stage, $freshness, race_key, race_year, month_day, venue_code, meeting_no, day_no, race_no,
    if(regexp_full_match(announced, '[\d. ]+'), announced, null)
from jv_boards('given_cells', $is_local)
where regexp_full_match(concat(race_key, race_year, month_day, venue_code, meeting_no, day_no, race_no), '[\d. ]+')
