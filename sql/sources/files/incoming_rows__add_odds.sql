-- Add one batch of cells to incoming_rows.
-- Reads: given_cells.
insert into incoming_rows
select
    $import_no,
    row_no,
    given_race_id,
    horse,
    coalesce(
        checked_time(row_no, 'observed_at', observed_at, moment),
        refuse(row_no, 'observed_at', observed_at, 'every price needs its time')
    ),
    read_odds(row_no, 'win_odds', win_odds),
    read_odds(row_no, 'place_odds_low', place_odds_low),
    read_odds(row_no, 'place_odds_high', place_odds_high),
    shows_withdrawn(win_odds),
    shows_tenths(win_odds)
from (
    select *, as_time(observed_at, $timezone) as moment
    from keyed_cells('given_cells', $has_race_id, $has_horse_no, $max_horse_no, $timezone)
)
