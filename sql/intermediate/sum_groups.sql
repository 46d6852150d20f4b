-- One row per rescored model, market, stale year and version, with a number, which groups much faster.
-- Reads: stale_sums, state_days.
create or replace temp table sum_groups as
select
    model, market, year, version, batch, bins_per_log_odds, days,
    (row_number() over (order by model, market, year, version))::integer as group_no
from (
    select model, market, year(race_date) as year, version, list(race_date) as days from state_days group by all
)
inner join stale_sums using (model)
where year >= from_year
