-- One row per import and touched race: which columns it states, and what it means for the horses that it leaves out.
-- Reads: said_runners.
create or replace temp table statements as
with listings as (
    select
        race_id,
        import_no,
        bool_or(is_pulled) is true as is_pulled,
        bool_or(has_winner) as has_winner,
        bool_or(is_final) as is_declared_final,
        count(jra_day_key) > 0 as is_japanese,
        bit_or(1::hugeint << horse_no) as horses,
        count(horse_name) > 0 as states_name,
        count(finish_pos) > 0 as states_position,
        count(win_odds) > 0 as states_odds,
        count(place_odds_low) > 0 as states_low,
        count(place_odds_high) > 0 as states_high,
        count(win_payout) > 0 as states_win_payout,
        count(place_payout) > 0 as states_place_payout,
        bool_or(status not in ('entered', 'scratched')) is true as tells_of_running,
        if(bool_and(win_odds is not null or status is not distinct from 'scratched'), sum(1 / win_odds), null) as book
    from said_runners
    group by race_id, import_no
),

in_order as (
    select
        *,
        is_declared_final or tells_of_running or states_win_payout or states_place_payout as has_outcome,
        bool_or(has_winner) over earlier is true as follows_result,
        bool_or(has_winner) over race as is_settled,
        bit_count(bit_or(horses) over race) as n_known,
        n_known - bit_count(horses) as n_left_out,
        if(is_japanese, $POOL_BOOK, least(greatest(max(book) over race, 1), $POOL_BOOK)) as usual_book
    from listings
    window
        race as (partition by race_id),
        earlier as (partition by race_id order by import_no rows between unbounded preceding and 1 preceding)
),

-- Odds that come after the result and without one are a card's, unless the result bears them out.
borne_out as (
    select late.race_id, late.import_no
    from (
        select * from said_runners
        semi join (select * from in_order where follows_result and not has_outcome) using (race_id, import_no)
    ) as late
    inner join said_runners as result using (race_id, horse_no)
    where result.has_winner and result.import_no < late.import_no
    group by late.race_id, late.import_no
    having
        coalesce(
            avg((late.win_odds = result.win_odds)::integer) > 0.5,
            bool_or(round(late.win_odds * 100) = result.win_payout)
        )
)

select
    in_order.*,
    2 * n_left_out >= n_known or borne_out.race_id is not null or (states_low and not states_odds) as is_amendment,
    not has_outcome and (not follows_result or not is_amendment) as is_card,
    is_card and follows_result as is_late_card,
    not is_late_card and n_left_out between 1 and greatest(n_known * $MAX_LEFT_OUT, 1) as lists_nearly_all,
    lists_nearly_all
    and if(states_odds, book >= usual_book * $WHOLE_BOOK, is_card and n_known >= $MIN_FIELD_TO_RELIST)
        as scratches_the_rest
from in_order
left join borne_out using (race_id, import_no)
