-- One row per batch of stale_sums, with bounds that let a scan skip the other rows.
-- Reads: stale_sums.
select
    batch,
    min(model) as first_model,
    max(model) as last_model,
    make_date(greatest(min(from_year), 1), 1, 1) as first_date
from stale_sums
group by batch
