-- One row per ordered pair of models. Each shared race is one observation of their difference.
-- Reads: calibrated.
delete from model_comparison;

insert into model_comparison by name
with losses as materialized (
    select model, race_id, race_date, avg(-ln(p_win)) as loss
    from calibrated
    where won and p_win is not null
    group by model, race_id, race_date
),

pairs as (
    select
        own.model,
        other.model as other_model,
        count(*) as n_races,
        max(own.race_date) as last_date,
        avg(own.loss) as winner_log_loss,
        avg(own.loss - other.loss) as difference,
        if(n_races >= $min_races, $z * stddev_samp(own.loss - other.loss) / sqrt(n_races), null) as margin
    from losses as own
    inner join losses as other on own.race_id = other.race_id and own.model <> other.model
    group by own.model, other.model
)

select * exclude (margin), difference - margin as difference_low, difference + margin as difference_high
from pairs
order by model, other_model;
