-- Refuse positions that only repeat the order in the betting.
-- Reads: incoming_rows.
select
    refuse_row(
        min(first_row),
        'in every race the positions follow the odds, so their column seems to hold popularity. '
        || 'Leave it with --columns.finish_pos none, or else name the positions with --columns.finish_pos NAME.'
    )
from (
    select
        min(row_no) as first_row,
        count(*) as n_horses,
        list(win_odds order by finish_pos, win_odds) = list(win_odds order by win_odds) as follows_odds
    from incoming_rows
    where import_no = $import_no and finish_pos > 0 and win_odds is not null
    group by given_race_id
)
having bool_and(follows_odds) and sum(n_horses) >= 6
