-- Add one batch of cells to incoming_rows.
-- Reads: given_cells.
insert into incoming_rows
with cells as (
    select
        *,
        status_named(lower(finish_pos)) as status_as_position,
        status_named(lower(status)) as its_status,
        case
            when regexp_full_match(post_time, '\d\d?:\d\d(:\d\d)?') then day_of_race + try_cast(post_time as time)
            when regexp_full_match(post_time, '\d{3,4}(\.0)?')
                then day_of_race + try_strptime(lpad(split_part(post_time, '.', 1), 4, '0'), '%H%M')::time
            else as_time(post_time, $timezone)
        end as start,
        if(status_as_position is null, regexp_replace(finish_pos, '着$|\((降|再)\)$', ''), null) as position_cell,
        without_thousands(distance_m, ' ?m$') as distance_cell
    from keyed_cells('given_cells', $has_race_id, $has_horse_no, $max_horse_no, $timezone)
)

select
    $import_no,
    row_no,
    given_race_id,
    horse,
    null,
    coalesce(day_of_race, refuse(row_no, 'race_date', race_date, 'every row needs one')),
    case
        when is_blank(post_time) or post_time = '0000' then null
        when abs(start::date - day_of_race) <= 1 and (contains(post_time, ':') or start::time <> '00:00') then start
        else refuse(
                row_no, 'post_time', post_time,
                'write a time on the day of the race, such as 15:40 or 2025-12-28 15:40'
            )
    end,
    or_null(venue),
    or_null(surface),
    read_whole(row_no, 'distance_m', distance_cell, 100, 20000),
    or_null(going),
    read_whole(row_no, 'places_paid', places_paid, 0, 10),
    nullif(horse_name, ''),
    case
        when its_status is null and not is_blank(status)
            then refuse(row_no, 'status', status, 'write entered, finished, did_not_finish, disqualified or scratched')
        when its_status in ('entered', 'scratched', 'did_not_finish') and try_cast(position_cell as double) = 1
            then refuse(row_no, 'status', status, 'but finish_pos says that the horse won')
        else coalesce(its_status, status_as_position, if(shows_withdrawn(win_odds), 'scratched', null))
    end,
    nullif(read_whole(row_no, 'finish_pos', position_cell, 0, $max_horse_no), 0),
    read_payout(row_no, 'win_payout', win_payout),
    read_payout(row_no, 'place_payout', place_payout),
    read_odds(row_no, 'win_odds', win_odds),
    read_odds(row_no, 'place_odds_low', place_odds_low),
    read_odds(row_no, 'place_odds_high', place_odds_high),
    shows_tenths(win_odds),
    not is_blank(status)
from cells
