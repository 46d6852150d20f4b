-- One row: why none of the settled races of $model in $market has a whole book of prices.
-- Reads: calibrated, odds, runners.
with judged as (
    select race_id, win_odds is not null or contains(note_codes, 'broken_book') as is_doubtful from calibrated
    where model = $model and market = $market and won is not null and p_win is not null
)

select
    case
        when exists (select 1 from judged where is_doubtful) then 'doubtful'
        when exists (select 1 from odds semi join judged using (race_id)) then 'late'
        when exists (select 1 from odds) or exists (select 1 from runners where win_odds is not null) then 'elsewhere'
        else 'none'
    end as odds_gap
