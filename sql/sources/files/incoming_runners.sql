-- One row per runner of a results file. Its status is NULL if the file does not tell.
-- Reads: incoming_rows.
create or replace temp table incoming_runners as
with fields as (
    select
        given_race_id,
        bool_or(has_status_cell) as states_status,
        bool_or(finish_pos = 1) and count(finish_pos) > count(*) / 2
        and count(finish_pos) = count(finish_pos + win_odds) as is_complete
    from incoming_rows
    group by given_race_id
)

select
    given_race_id as race_id,
    row_no,
    horse_no,
    horse_name,
    case
        when r.status is not null then r.status
        when r.finish_pos is not null then 'finished'
        when is_complete and r.win_odds is null then 'scratched'  -- Every finisher has final odds, and it has neither.
        when states_status or is_complete then 'entered'
    end as status,
    if(r.status in ('scratched', 'did_not_finish', 'disqualified'), null, r.finish_pos) as finish_pos,
    r.win_odds,
    r.place_odds_low,
    r.place_odds_high,
    win_payout,
    place_payout
from incoming_rows as r inner join fields using (given_race_id)
