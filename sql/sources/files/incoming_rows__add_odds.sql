-- Add one batch of cells to incoming_rows, but for rows with neither price nor time, and JV-Data's closing odds.
-- Reads: given_cells.
insert into incoming_rows
with cells as (
    select
        *,
        as_number(win_odds) as win,
        as_number(place_odds_low) as low,
        as_number(place_odds_high) as high,
        coalesce(win_odds = '----' or status = 'scratched', false) as is_withdrawn,
        coalesce(day_of_race, try_cast(id_date as date)) as race_day,
        as_announced(observed_at) as announced
    from keyed_cells('given_cells', $has_race_id, $has_horse_no, $max_horse_no, $timezone)
),

timed as (
    select *, as_moment(observed_at, announced, day_of_race, race_day, $timezone) as moment
    from cells
    where
        (observed_at is not null or is_withdrawn or coalesce(win_odds, place_odds_low, place_odds_high) is not null)
        and (observed_at is not null or is_withdrawn or greatest(win, low, high) is distinct from 0)
        and (announced is null or coalesce(stage, '1') in ('1', '2'))
)

select
    $import_no,
    row_no,
    if(fault is null, given_race_id, refuse_row(row_no, fault)),
    horse,
    coalesce(moment, refuse(
        row_no, 'observed_at', observed_at, if(observed_at is null, 'every price needs its time', time_advice())
    )),
    if(is_withdrawn, null, checked_odds(row_no, 'win_odds', win_odds, win)),
    checked_odds(row_no, 'place_odds_low', place_odds_low, low),
    checked_odds(row_no, 'place_odds_high', place_odds_high, high),
    is_withdrawn,
    shows_tenths(win_odds)
from timed
