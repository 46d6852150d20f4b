-- One row per rescored model, market, probability, published segment and fine bin: the yearly sums added up, and each
-- stale year by itself.
-- Reads: stale_sums, state_bins.
create or replace temp table stale_bins as
select model, market, probability, segment, log_odds, uniform_bin, sum(columns('^(n|hits|total_.*)$')::double)
from state_bins
semi join stale_sums using (model)
group by model, market, probability, segment, log_odds, uniform_bin
union all by name
select
    model, market, probability, 'year=' || year as segment, log_odds, uniform_bin,
    sum(columns('^(n|hits|total_.*)$')::double)
from state_bins
inner join stale_sums using (model)
where segment = 'all' and year >= from_year
group by model, market, probability, year, log_odds, uniform_bin
