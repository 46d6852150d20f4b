-- Convert one import's odds if they are in JV-Data's tenths, and refuse those that may be.
select
    error(format(
        'row {} has odds in tenths, such as 0035, and row {} has not. Write them all one way.',
        min(line_of(row_no)) filter (where is_in_tenths), min(line_of(row_no)) filter (where not is_in_tenths)
    ))
from incoming_rows
where import_no = $import_no
having bool_or(is_in_tenths) and bool_or(not is_in_tenths);

update incoming_rows
set win_odds = win_odds / 10, place_odds_low = place_odds_low / 10, place_odds_high = place_odds_high / 10
where import_no = $import_no and (select bool_or(is_in_tenths) from incoming_rows where import_no = $import_no);

select
    refuse(
        row_no, 'the lowest of its odds', least(win_odds, place_odds_low)::varchar,
        'odds include the stake, so they are at least 1'
    )
from incoming_rows
where import_no = $import_no and least(win_odds, place_odds_low, place_odds_high) < 1;

-- In a real race 1 / odds sums to 1 or more. Tenths that have lost their zeros sum to a tenth of that.
select error('the win odds look ten times too high, as if 3.5 were written 35. Divide them by 10.')
from (
    select sum(1 / win_odds) as book, bool_and(win_odds % 1 = 0) as is_whole
    from incoming_rows
    where import_no = $import_no
    group by given_race_id, moment
    having count(win_odds) >= 5
)
having bool_and(is_whole) and max(book) < 0.2;

-- Midnight would pass for a time before the race.
select error('observed_at has dates but no times of day. A price needs its true time.')
from incoming_rows
where import_no = $import_no
having bool_and(moment::time = '00:00');
