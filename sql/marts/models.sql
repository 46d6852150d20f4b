-- One row per market of $model. Those that it was not scored in this time stay, while they have race days.
-- Reads: change_texts, fits, new_markets, state_days, state_periods.
delete from models
where
    model = $model
    and (
        market in (select market from new_markets)
        or market not in (select market from state_days where model = $model)
    );

update models set settings_digest = $settings_digest where model = $model;

insert into models by name
with fitted as (
    select market, arg_max(method, (applies_from, not saw_later_races)) as method, max(applies_from) as fitted_on
    from fits
    where model = $model
    group by market
),

days as (
    select market, max(race_date) filter (where is_reversed) as reversed_on
    from state_days
    where model = $model
    group by market
),

recent as (
    select market, changed_on, change
    from state_periods
    where model = $model
    qualify first_day >= max(first_day) over (partition by market) - $window_days::integer
),

changes as (
    select market, max(recent.changed_on) as changed_on, arg_max(change_texts.text, recent.changed_on) as change
    from recent
    inner join change_texts on recent.change = change_texts.code
    group by market
)

select
    $model as model,
    market,
    $kind as kind,
    nullif($members::varchar[], []) as members,
    $settings_digest as settings_digest,
    fitted.method,
    coalesce(reversed_on >= coalesce(fitted_on, reversed_on), false) as is_reversed,  -- Since its last fit, if any.
    new_markets.races_needed,
    changes.changed_on,
    changes.change
from new_markets
inner join days using (market)
left join fitted using (market)
left join changes using (market);
