-- One row per rescored model: which of its yearly sums to take again, and in which batch.
-- A short history is summed whole, on bins so fine that its AUC is exact.
-- Reads: calibrated, rescored.
create or replace temp table stale_sums as
with lengths as (
    select
        model,
        from_date,
        count(*) as n_rows,
        count(*) filter (where year(race_date) < year(from_date)) as n_earlier_rows
    from rescored
    left join calibrated using (model)
    group by model, from_date
)

select
    model,
    (row_number() over (order by model))::smallint as model_no,  -- Small numbers group much faster than text.
    from_date,
    n_earlier_rows <= $exact_auc_rows as is_whole,
    if(is_whole, 0, year(from_date)) as from_year,
    if(n_rows <= $exact_auc_rows, 2 ** 40, 128) as bins_per_log_odds,
    sum(n_rows - if(is_whole, 0, n_earlier_rows)) over (order by model) // $batch_rows as batch
from lengths
