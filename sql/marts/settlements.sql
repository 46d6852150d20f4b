-- One row per settled race of $market from $from_date, bet type and paid selection, and one for the others.
-- An exotic is paid by its payout or else by a whole final board, shared in a dead heat; a range tells no payout.
-- A race is left out if a payout is far from final odds that are not capped, and no dead heat explains that.
-- Reads: boards, payouts, staged_hits, staged_races, staged_starters.
delete from settlements where market = $market and race_date >= $from_date;

insert into settlements by name
with own as (select race_id, race_date from staged_races where market = $market and race_date >= $from_date),

finals as (
    select
        race_id, bet_type, code,
        odds[list_position(selections, code)] as low,
        coalesce(odds_high[list_position(selections, code)], low * if(bet_type = 'wide', 2, 1)) as high,
        if(paid is null and bet_type <> 'wide', list_sum(list_transform(odds, lambda price: 1 / price)), null) as book
    from boards
    inner join staged_hits using (race_id, bet_type)
    semi join own using (race_id)
    where observed_at is null
),

hits as (
    select
        race_id, bet_type, text_of_code(code) as selection,
        count(*) over (partition by race_id, bet_type) / if(bet_type = 'wide', 3, 1) as n_shares,
        case
            when is_disputed then null
            when n_shares = 1 and paid < least(low, high) / $MAX_PAYOUT_RATIO then null
            when paid > greatest(low, high) * $MAX_PAYOUT_RATIO and high not in (9999.9, 99999.9, 999999.9) then null
            when book between $MIN_FINAL_BOOK and $MAX_BOOK and low is not null then greatest(low / n_shares, 1)
            else paid
        end as returned
    from staged_hits
    left join finals using (race_id, bet_type, code)
),

consolations as (
    select race_id, bet_type, payout / 100 as returned
    from payouts
    semi join (select race_id from staged_races where is_settled) using (race_id)
    where selection = 'none'
),

known as (
    select *
    from (
        select race_id, bet_type, selection, returned from hits anti join consolations using (race_id, bet_type)
        union all
        select race_id, 'win', horse_no::varchar, win_return from staged_starters where won or win_return > 0
        union all
        select race_id, 'place', horse_no::varchar, place_return from staged_starters where place_return > 0
    )
    qualify bool_and(returned is not null) over (partition by race_id, bet_type)
)

select $market as market, *
from (
    select * from known
    union all
    select distinct race_id, bet_type, 'others', 0 from known
    union all
    select race_id, bet_type, 'others', returned from consolations
)
inner join own using (race_id)
order by race_date;
