-- One row per ensemble, market and member, from its latest fit.
-- Reads: ensemble_weights.
select * from ensemble_weights
qualify applies_from = max(applies_from) over (partition by model, market)
order by weight desc, member asc
