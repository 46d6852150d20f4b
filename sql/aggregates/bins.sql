-- One row per rescored model, probability, published segment and fine bin: the yearly sums added up, and each year.
create or replace temp table bins as
with stale as not materialized (from state_bins semi join stale_sums using (model))

select model, probability, segment, log_odds, uniform_bin, sum(columns('^(n|hits|total_.*)$')::double)
from stale
group by model, probability, segment, log_odds, uniform_bin
union all by name
select * exclude (year) replace ('year=' || year as segment)
from stale
where segment = 'all'
