-- Gather a chunk's amounts into boards.
-- Reads: chunk_amounts, chunk_boards.
insert into incoming_boards
with gathered as (
    select
        board_no, list(code) as codes, list(amount) as amounts, if(count(high) > 0, list(high), null) as highs,
        list(distinct code // 100) as leaders, list(distinct code % 100) as last_horses
    from chunk_amounts
    group by board_no
),

sorted as (
    select
        board_no,
        list_select(codes, places) as selections,
        list_select(amounts, places) as odds,
        list_select(highs, places) as odds_high,
        list_distinct(
            last_horses || flatten(list_transform(leaders, lambda code: [code // 100, code % 100]))
        ) as horses
    from (select *, list_grade_up(codes) as places from gathered)
)

select
    import_no,
    given_race_id,
    given_race_id as race_id,
    bet_type,
    observed_at,
    selections,
    odds,
    odds_high,
    list_sort(list_filter(horses, lambda horse: horse > 0)),
    md5(concat_ws(';', list_aggregate(selections, 'string_agg', ','), digest_part(odds), digest_part(odds_high))),
    len(selections)
from sorted inner join chunk_boards using (board_no)
