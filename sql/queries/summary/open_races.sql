-- One row per state and number of open races in it, with the models that share them.
-- Reads: open_races_by_model.
with by_model as (
    select model, state, count(*) as n_races, sum(count(*)) over (partition by model) as n_open
    from open_races_by_model
    group by model, state
)

select state, n_races, n_open, string_agg(model, ', ' order by model) as models
from by_model
group by state, n_races, n_open
order by state, models
