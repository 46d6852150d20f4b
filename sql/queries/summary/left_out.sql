-- One row per reason, count and dates, with the models that share them.
-- Reads: left_out, races, runners.
with winners as (select race_id from runners where finish_pos = 1 or win_payout > 0),

by_model as (
    select
        model, reason, code, example,
        sum(n_rows) as n_rows, min(first_date) as first_date, max(last_date) as last_date
    from left_out
    -- A card that is still waiting for its odds has lost nothing.
    where
        code is distinct from 'no_odds'
        or first_date <= (select max(race_date) from races semi join winners using (race_id))
    group by all
)

select string_agg(model, ', ' order by model) as models, reason, code, example, n_rows, first_date, last_date
from by_model
group by reason, code, example, n_rows, first_date, last_date
order by models, reason
