-- One row per reason, count and dates, with the models that share them.
-- Reads: left_out.
with by_model as (
    select
        model, reason, code, example,
        sum(n_rows) as n_rows, min(first_date) as first_date, max(last_date) as last_date
    from left_out
    group by all
)

select string_agg(model, ', ' order by model) as models, reason, code, example, n_rows, first_date, last_date
from by_model
group by reason, code, example, n_rows, first_date, last_date
order by models, reason
