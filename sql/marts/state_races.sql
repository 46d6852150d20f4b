-- One row per model, market, year, version, probability and segment of a batch, with the sums that need a whole race.
-- Reads: judged_probabilities, race_segments, segments, stale_sums, sum_series.
delete from state_races using stale_sums
where state_races.model = stale_sums.model and batch = $batch and year >= from_year;

insert into state_races by name
with starters as not materialized (select *, series * 4294967296 + race_no as forecast from judged_probabilities),

forecasts as (
    select forecast, max(p) as top, bit_or(if(is_by_segment, 1 << odds_band, 0)) as odds_bands
    from starters
    group by forecast
),

-- Only winners and top picks add to the sums.
notable as materialized (
    select forecast, odds_band, won, wins, p, (p = top)::double as is_top
    from starters
    inner join forecasts using (forecast)
    where wins + (p = top)::double > 0
),

terms as (
    select
        forecast, odds_band, wins,
        -wins * ln(greatest(p, 1e-15)) as winner_log_loss,
        is_top / n_tied as top_picks,
        top_picks * won::double as top_pick_hits
    from notable
    inner join (select forecast, sum(is_top) as n_tied from notable group by forecast) using (forecast)
    union all by name
    select forecast, 1 as n_races from forecasts
),

sums as (
    select
        forecast // 4294967296 as series, coalesce(whole, venue, surface, distance, field, odds_band) as segment_no,
        sum(columns('^(n_races|wins|winner_log_loss|top_pick.*)$'))
    from terms
    inner join (select *, 0 as whole from race_segments) on race_no = forecast % 4294967296
    group by series, grouping sets ((whole), (venue), (surface), (distance), (field), (odds_band))
    union all by name
    select forecast // 4294967296 as series, band as segment_no, count(*) as n_races
    from forecasts
    inner join range(1, 6) as bands (band) on odds_bands & (1 << band) > 0
    group by series, band
)

select
    model, market, year, version, probability, segment,
    coalesce(sum(columns('^(n_races|wins|winner_log_loss|top_pick.*)$')), 0)
from sums
inner join segments using (segment_no)
inner join sum_series using (series)
where is_by_segment or segment_no = 0
group by model, market, year, version, probability, segment;
