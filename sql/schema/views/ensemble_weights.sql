-- One row per fit of an ensemble and member.
-- Reads: fits, models.
create or replace view ensemble_weights as
with seats as (
    select model, market, unnest(members) as member, generate_subscripts(members, 1) as seat from models
)

select
    model,
    market,
    fits.fit_id,
    fits.applies_from,
    seats.member,
    list_extract(json_extract(fits.parameters, '$.weights')::double[], seats.seat) as weight,
    list_extract(json_extract(fits.market_parameters, '$.member_weights')::double[], seats.seat)
    * list_avg(json_extract(fits.market_parameters, '$.blend_weights')::double[]) as weight_beside_odds
from fits
inner join seats using (model, market)
order by model, market, fits.applies_from, seats.seat;

comment on view ensemble_weights is 'One row per fit of an ensemble and member: how much the member counts.';
comment on column ensemble_weights.model is 'The ensemble''s name.';
comment on column ensemble_weights.market is 'As in calibrated.';
comment on column ensemble_weights.fit_id is 'As in fits.';
comment on column ensemble_weights.applies_from is 'The first race day that the weights serve.';
comment on column ensemble_weights.member is 'The member''s name.';
comment on column ensemble_weights.weight is 'The power of its calibrated probability in p_win. The others stand in for a member that is missing.';
comment on column ensemble_weights.weight_beside_odds is 'The weight of its disagreement with the odds in p_blend, as the mean of that for favourites and for long shots.';
