-- Add one batch of cells to incoming_rows, but for withdrawn horses with no number.
-- Reads: given_cells.
insert into incoming_rows
with cells as (
    select
        *,
        coalesce(status, said_status, if(win_odds = '----', 'scratched', null)) as its_status,
        as_time_of_day(post_time) as start_of_day,
        as_time(post_time, $timezone) as whole_start,
        as_whole(finish_pos, 0, $max_horse_no) as its_position,
        as_whole(distance_m, 100, 20000) as metres,
        as_whole(places_paid, 0, 10) as places,
        as_number(win_payout) as win_paid,
        as_number(place_payout) as place_paid,
        as_number(win_odds) as win,
        as_number(place_odds_low) as low,
        as_number(place_odds_high) as high
    from keyed_cells('given_cells', $has_race_id, $has_horse_no, $max_horse_no, $timezone)
),

dated as (
    select *, coalesce(day_of_race, try_cast(id_date as date), whole_start::date) as race_day
    from cells
    where not ($has_horse_no and horse_no is null and coalesce(its_status = 'scratched', false))
)

select
    $import_no,
    row_no,
    if(fault is null, given_race_id, refuse_row(row_no, fault)),
    horse,
    null,
    if(race_day is null and fault is null, refuse(row_no, 'race_date', null, 'every row needs one'), race_day),
    case
        when post_time is null or post_time = '0000' or race_day is null then null
        when contains(post_time, ':') and start_of_day is not null or start_of_day <> '00:00'
            then race_day + start_of_day
        when abs(whole_start::date - race_day) <= 1 and (contains(post_time, ':') or whole_start::time <> '00:00')
            then whole_start
        else refuse(
                row_no, 'post_time', post_time,
                'write a time on the day of the race, such as 15:40 or 2025-12-28 15:40, '
                || 'or leave the column unread with --columns.post_time none'
            )
    end,
    coalesce(venue, if(venue_code is null, null, venue_name(venue_code)), venue_cell),
    surface,
    checked(
        row_no, 'distance_m', distance_m, metres,
        'write whole metres from 100 to 20000, or leave the column unread with --columns.distance_m none'
    ),
    going,
    checked(row_no, 'places_paid', places_paid, places, 'write a whole number from 0 to 10'),
    nullif(horse_name, ''),
    case
        when status not in ('entered', 'finished', 'did_not_finish', 'disqualified', 'scratched')
            then refuse(
                    row_no, 'status', status,
                    'write entered, finished, did_not_finish, disqualified or scratched, '
                    || 'or leave the column unread with --columns.status none'
                )
        when status in ('entered', 'scratched', 'did_not_finish') and its_position = 1
            then refuse(row_no, 'status', status, 'but finish_pos says that the horse won')
        else its_status
    end,
    nullif(checked(
        row_no, 'finish_pos', finish_pos, its_position,
        'write a whole number, or scratched, did_not_finish or disqualified'
    ), 0),
    checked_payout(row_no, 'win_payout', win_payout, win_paid),
    checked_payout(row_no, 'place_payout', place_payout, place_paid),
    checked_odds(row_no, 'win_odds', win_odds, win),
    checked_odds(row_no, 'place_odds_low', place_odds_low, low),
    checked_odds(row_no, 'place_odds_high', place_odds_high, high),
    shows_tenths(win_odds),
    status is not null,
    coalesce(its_position = 0, false),
    is_placed is not null,
    lower(market)
from dated
