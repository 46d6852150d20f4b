create table finishing_orders (
    model varchar not null,
    race_id varchar not null,
    race_date date not null,
    horses integer[] not null,
    for_first double[] not null,
    for_second double[] not null,
    for_third double[] not null,
    tie_second double[] not null,
    tie_third double[] not null
);

comment on table finishing_orders is 'One row per model and race with a p_win: each starter''s strength for each of the first three positions.';
comment on column finishing_orders.model is 'The model''s name.';
comment on column finishing_orders.race_id is 'As in races.';
comment on column finishing_orders.race_date is 'The day of the race.';
comment on column finishing_orders.horses is 'All starters, predicted or not.';
comment on column finishing_orders.for_first is 'Their chances of winning: p_blend or, without it, by the model alone.';
comment on column finishing_orders.for_second is 'Second goes to a horse still left in proportion to these, times 1 + its tie_second * the winner''s.';
comment on column finishing_orders.for_third is 'The same for third, times 1 + its tie_third * the second''s.';
comment on column finishing_orders.tie_second is 'Above 0 for favourites and below for long shots, as like tends to follow like.';
comment on column finishing_orders.tie_third is 'The same for third.';
