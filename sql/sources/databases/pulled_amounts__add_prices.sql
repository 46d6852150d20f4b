-- Decode one batch of board records. A record is one selection's, or holds them all in JV-Data's packed blocks.
-- Reads: given_cells.
insert into pulled_amounts
with records as (
    select race_id, observed_at, stage, selection, odds, odds_high, blocks
    from jv_boards('given_cells', $is_local)
    where observed_at is not null or not $race_day
),

prices as (
    select * exclude (blocks) from records where not $is_packed
    union all
    select
        race_id, observed_at, stage, substr(block, 1, $selection_digits),
        substr(block, $selection_digits + 1, $odds_digits),
        if($is_range, substr(block, $selection_digits + $odds_digits + 1, $odds_digits), null)
    from (
        select
            race_id, observed_at, stage,
            unnest(regexp_extract_all(rtrim(blocks), '.{1,' || $block_digits || '}')) as block
        from records
        where $is_packed
    )
),

amounts as (
    select
        race_id, observed_at, stage, $freshness as freshness, selection, jv_odds(race_id, odds) as amount,
        if(odds_high is null, null, jv_odds(race_id, odds_high)) as high
    from prices
)

select * from amounts where amount is not null
