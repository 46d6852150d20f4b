-- One row per model, race and exotic selection.
-- Reads: finishing_orders.
create or replace view combinations as
with starters as not materialized (
    select
        model, race_id, race_date, unnest(horses) as horse,
        unnest(for_first) as to_win, unnest(for_second) as to_second, unnest(for_third) as to_third,
        unnest(tie_second) as tie_2, unnest(tie_third) as tie_3,
        list_dot_product(for_second, tie_second) as mean_tie_2, list_dot_product(for_third, tie_third) as mean_tie_3
    from finishing_orders
    where len(horses) >= 3
),

-- The strengths of a whole field add up to 1 + the tie of the horse ahead times their mean tie.
pairs as not materialized (
    select
        model, race_id, race_date,
        one.horse as winner,
        other.horse as runner_up,
        other.tie_3 as tie_ahead,
        one.to_win * other.to_second * (1 + one.tie_2 * other.tie_2)
        / greatest(1 + one.tie_2 * one.mean_tie_2 - one.to_second * (1 + one.tie_2 ** 2), 1e-12) as p,
        1 + other.tie_3 * other.mean_tie_3 - one.to_third * (1 + other.tie_3 * one.tie_3)
        - other.to_third * (1 + other.tie_3 ** 2) as left_for_third
    from starters as one
    inner join starters as other using (model, race_id, race_date)
    where one.horse <> other.horse
),

triples as not materialized (
    select
        model, race_id, race_date, winner, runner_up, horse as third,
        pairs.p * to_third * (1 + tie_ahead * tie_3) / greatest(left_for_third, 1e-12) as p
    from pairs
    inner join starters using (model, race_id, race_date)
    where horse <> winner and horse <> runner_up
),

-- An unordered selection sums the orders that pay it.
unordered as not materialized (
    select
        model, race_id, race_date, 'quinella' as bet_type,
        least(winner, runner_up) as low, null::integer as middle, greatest(winner, runner_up) as high, sum(p) as p
    from pairs
    group by all
    union all
    select
        model, race_id, race_date, 'trio',
        least(winner, runner_up, third) as low,
        winner + runner_up + third - low - greatest(winner, runner_up, third) as middle,
        greatest(winner, runner_up, third) as high,
        sum(p)
    from triples
    group by all
    union all
    select model, race_id, race_date, 'wide', least(one, other), null, greatest(one, other), sum(p)
    from (
        select *, unnest([winner, winner, runner_up]) as one, unnest([runner_up, third, third]) as other from triples
    )
    group by all
)

select model, race_id, race_date, bet_type, concat_ws('-', low, middle, high) as selection, p from unordered
union all
select model, race_id, race_date, 'exacta', concat_ws('-', winner, runner_up), p from pairs
union all
select model, race_id, race_date, 'trifecta', concat_ws('-', winner, runner_up, third), p from triples;

comment on view combinations is 'One row per model, race and selection of the five exotic types, priced or not. It is computed when asked, so name a model and some races.';
comment on column combinations.model is 'The model''s name.';
comment on column combinations.race_id is 'As in races.';
comment on column combinations.race_date is 'The day of the race.';
comment on column combinations.bet_type is 'quinella, wide, exacta, trio or trifecta.';
comment on column combinations.selection is 'The horses, as 7 or 3-7-12: in finishing order for exacta and trifecta, otherwise ascending.';
comment on column combinations.p is 'The chance that it is paid, by the finishing order and without that pool''s own odds.';
