-- One row per model and market, with its figures before and after calibration.
-- Reads: diagnoses, metrics, models.
with overall as (select * from metrics where segment = 'all')

select
    models.*,
    list_filter(members, lambda member: not list_contains(scored.names, member)) as absent_members,
    calibrated_metrics.n_races,
    raw.log_loss as log_loss_before,
    calibrated_metrics.log_loss as log_loss_after,
    raw.brier as brier_before,
    calibrated_metrics.brier as brier_after,
    raw.ece as ece_before,
    calibrated_metrics.ece as ece_after,
    diagnoses.pattern,
    diagnoses.cause
from models
cross join (select list(model) as names from models) as scored
left join (select * from overall where probability = 'p_raw') as raw using (model, market)
left join (select * from overall where probability = 'p_win') as calibrated_metrics using (model, market)
left join diagnoses using (model, market)
order by model, market
