-- One row per market and ordered pair of models. Each shared race is one observation of their difference.
-- Reads: calibrated, model_versions, race_gains, state_days.
delete from model_comparison;

insert into model_comparison by name
with losses as (
    select model, market, race_id, race_date, avg(-ln(p_win)) as loss
    from calibrated
    where won and p_win is not null
    group by model, market, race_id, race_date
),

gains as (
    select model, market, race_id, claimed_gain as gain
    from race_gains
    inner join state_days using (model, market, race_date)
    semi join model_versions using (model, market, version)
    where bet_type = 'win'
),

races as materialized (
    select * from losses full join gains using (model, market, race_id)
),

pairs as (
    select
        own.model,
        own.market,
        other.model as other_model,
        count(own.loss - other.loss) as n_races,
        max(own.race_date) filter (where other.loss is not null) as last_date,
        avg(own.loss) filter (where other.loss is not null) as winner_log_loss,
        avg(own.loss - other.loss) as difference,
        stddev_samp(own.loss - other.loss) as deviation,
        count(own.gain - other.gain) as n_priced_races,
        avg(own.gain) filter (where other.gain is not null) as gain,
        stddev_samp(own.gain) filter (where other.gain is not null) as gain_deviation,
        avg(own.gain - other.gain) as gain_difference,
        stddev_samp(own.gain - other.gain) as gain_difference_deviation
    from races as own
    inner join races as other on own.race_id = other.race_id and own.model <> other.model
    group by own.model, own.market, other.model
),

scales as (
    select
        *,
        if(n_races >= $min_races, $z / sqrt(n_races), null) as scale,
        if(n_priced_races >= $min_races, $z / sqrt(n_priced_races), null) as gain_scale
    from pairs
)

select
    * exclude (deviation, gain_deviation, gain_difference_deviation, scale, gain_scale),
    difference - scale * deviation as difference_low,
    difference + scale * deviation as difference_high,
    gain - gain_scale * gain_deviation as gain_low,
    gain + gain_scale * gain_deviation as gain_high,
    gain_difference - gain_scale * gain_difference_deviation as gain_difference_low,
    gain_difference + gain_scale * gain_difference_deviation as gain_difference_high
from scales
where n_races > 0
order by market, model, other_model;
