-- One row per model, with its figures before and after calibration.
-- Reads: diagnoses, metrics, models, verdicts.
with overall as (select * from metrics where segment = 'all')

select
    models.*,
    calibrated_metrics.n_races,
    raw.log_loss as log_loss_before,
    calibrated_metrics.log_loss as log_loss_after,
    raw.brier as brier_before,
    calibrated_metrics.brier as brier_after,
    raw.ece as ece_before,
    calibrated_metrics.ece as ece_after,
    verdicts.verdict,
    verdicts.explanation,
    diagnoses.pattern,
    diagnoses.explanation as diagnosis
from models
left join (select * from overall where probability = 'p_raw') as raw using (model)
left join (select * from overall where probability = 'p_win') as calibrated_metrics using (model)
left join verdicts using (model)
left join diagnoses using (model)
order by model
