-- One row per reason, count and dates, with the models that share them.
-- Reads: left_out.
select string_agg(model, ', ' order by model) as models, reason, code, example, n_rows, first_date, last_date
from left_out
group by reason, code, example, n_rows, first_date, last_date
order by models, reason
