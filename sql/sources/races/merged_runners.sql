-- One row per runner of a touched race. A column that an import states for a race restates it for the rows given.
-- Reads: said_runners, statements.
create or replace temp table merged_runners as
with said as (
    select
        said_runners.*,
        statements.* exclude (race_id, import_no, is_pulled, has_winner),
        not is_card or not is_settled as has_current_odds
    from said_runners
    inner join statements using (race_id, import_no)
),

latest as (
    select
        race_id,
        horse_no,
        max(import_no) filter (where not is_late_card) as last_listed,
        bool_or(not is_card) as is_in_result,
        arg_max_null(horse_name, import_no) filter (where states_name) as horse_name,
        arg_max(status, import_no) filter (where not (follows_result and not has_outcome and status = 'entered'))
            as status,
        arg_max_null(finish_pos, import_no) filter (where states_position) as finish_pos,
        arg_max_null(win_odds, import_no) filter (where states_odds and has_current_odds) as win_odds,
        arg_max_null(place_odds_low, import_no) filter (where states_low and has_current_odds) as place_odds_low,
        arg_max_null(place_odds_high, import_no) filter (where states_high and has_current_odds) as place_odds_high,
        arg_max_null(win_payout, import_no) filter (where states_win_payout) as win_payout,
        arg_max_null(place_payout, import_no) filter (where states_place_payout) as place_payout,
        arg_max_null(win_odds, import_no) filter (where states_odds and not has_current_odds and not follows_result)
            as card_odds
    from said
    group by race_id, horse_no
),

fields as (
    select
        race_id,
        bool_or(is_settled) as is_settled,
        max(import_no) filter (where is_pulled and not is_late_card) as last_pulled,
        max(import_no) filter (where scratches_the_rest) as last_whole,
        -- With no odds, a result that lacks a horse or two does not tell whether they ran.
        bool_or(has_winner and lists_nearly_all and not states_odds) as is_unclear
    from statements
    group by race_id
)

select
    race_id,
    horse_no,
    horse_name,
    case
        when latest.status in ('scratched', 'did_not_finish', 'disqualified') then latest.status
        when not is_in_result and coalesce(last_listed, -1) < last_whole then 'scratched'
        when is_settled and (is_in_result or not is_unclear) then 'finished'
        else coalesce(latest.status, 'entered')
    end as status,
    if(latest.status in ('scratched', 'did_not_finish', 'disqualified'), null, finish_pos) as finish_pos,
    win_odds,
    place_odds_low,
    place_odds_high,
    win_payout,
    place_payout,
    card_odds
from latest
inner join fields using (race_id)
where last_pulled is null or last_listed >= last_pulled  -- The race database lists a race whole.
