-- One row per model and market, the most promising first, with its verdict, its diagnosis and what qualifies them.
-- Reads: bet_verdicts, calibrated, diagnoses, metrics, models, verdicts.
with spans as (
    select
        model,
        market,
        min(race_date) as first_date,
        max(race_date) as last_date,
        bool_or(saw_later_races) as saw_later_races,
        count_if(odds_basis = 'final') > count_if(odds_basis = 'pre_race') as is_at_final_odds,
        count(p_market) > 0 as has_odds
    from calibrated
    where won is not null and p_win is not null
    group by model, market
),

best as (
    select model, market, min(place) as place, arg_min(verdict, place) as verdict
    from (
        select *, list_position(['edge', 'unproven', 'unverified', 'no edge', 'too few races'], verdict) as place
        from bet_verdicts
    )
    group by model, market
),

-- An upgrade leaves the old format's rows in `verdicts`, and none in `bet_verdicts` until the next run.
unjudged as (
    select if(count(*) > 0, 'outdated', 'too few races') as verdict
    from verdicts anti join bet_verdicts using (model, market)
)

select
    models.*,
    spans.* exclude (model, market),
    coalesce(overall.n_races, 0) as n_judged_races,
    win.* exclude (model, market, verdict, explanation, n_races),
    coalesce(win.verdict, unjudged.verdict) as verdict,
    coalesce(best.verdict, unjudged.verdict) as best_verdict,
    coalesce(win.n_races, 0) as n_priced_races,
    diagnoses.* exclude (model, market, pattern, explanation, n_races),
    coalesce(diagnoses.pattern, 'too few races') as pattern,
    coalesce(diagnoses.n_races, 0) as n_races
from models
cross join unjudged
left join spans using (model, market)
left join (select * from metrics where probability = 'p_win' and segment = 'all') as overall using (model, market)
left join (select * from bet_verdicts where bet_type = 'win') as win using (model, market)
left join best using (model, market)
left join diagnoses using (model, market)
order by best.place asc, win.gain desc, model asc, market asc
