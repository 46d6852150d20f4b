-- One row per model, market, year and segment of $probability, with the sums that need a whole race.
-- Reads: judged_starters, markets, race_segments, segments, stale_sums.
delete from state_races using stale_sums
where state_races.model = stale_sums.model and batch = $batch and probability = $probability and year >= from_year;

insert into state_races by name
with picked as (select columns($probability) as p, * from judged_starters),

ranked as (
    select *, p = max(p) over (partition by model_no, race_no) as is_top
    from picked
    where p is not null
),

-- A race's horses in one odds band.
parts as (
    select
        model_no,
        year,
        version,
        race_no,
        if($by_segment, odds_band, null) as band,
        sum(wins) as wins,
        sum(if(won, -wins * ln(greatest(p, 1e-15)), 0)) as winner_log_loss,
        sum(is_top::double) as n_top,
        sum((is_top and won)::double) as n_top_won
    from ranked
    group by model_no, year, version, race_no, band
),

whole as (
    select model_no, year, version, race_no, sum(columns(* exclude (model_no, year, version, race_no, band)))
    from parts
    group by model_no, year, version, race_no
),

sliced as (
    select
        whole.*,
        whole.n_top as n_tied,
        unnest(if($by_segment, [0, venue, surface, distance, field], [0])) as segment_no
    from whole
    inner join race_segments using (race_no)
    union all by name
    select parts.* exclude (band), whole.n_top as n_tied, parts.band as segment_no
    from parts
    inner join whole using (model_no, race_no)
)

select
    model,
    markets.market,
    $probability as probability,
    year,
    version,
    segment,
    count(*) as n_races,
    sum(wins) as wins,
    sum(winner_log_loss) as winner_log_loss,
    sum(n_top / n_tied) as top_picks,
    sum(n_top_won / n_tied) as top_pick_hits
from sliced
inner join segments using (segment_no)
inner join race_segments using (race_no)
inner join markets using (market_no)
inner join stale_sums using (model_no)
group by model, markets.market, year, version, segment;
