-- One row per rescored model, probability, published segment and fine bin: the yearly sums added up, and each
-- stale year by itself. The published rows that these replace are removed.
create or replace temp table bins as
select model, probability, segment, log_odds, uniform_bin, sum(columns('^(n|hits|total_.*)$')::double)
from state_bins
semi join stale_sums using (model)
group by model, probability, segment, log_odds, uniform_bin
union all by name
select state_bins.* exclude (year) replace ('year=' || year as segment)
from state_bins
inner join stale_sums using (model)
where segment = 'all' and year >= from_year;

create or replace temp macro is_stale(segment, from_year) as
coalesce(try_cast(regexp_extract(segment, '^year=(.*)', 1) as integer) >= from_year, true);

delete from reliability using stale_sums where reliability.model = stale_sums.model and is_stale(segment, from_year);
delete from metrics using stale_sums where metrics.model = stale_sums.model and is_stale(segment, from_year);
