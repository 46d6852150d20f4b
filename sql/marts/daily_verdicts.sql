-- One row per market, bet type and race day of $model, from $from_date on: the verdict once that day's results are in.
-- Reads: running_gains, running_returns.
delete from daily_verdicts where model = $model and race_date >= $from_date;

insert into daily_verdicts by name
with tracks as (
    select
        whole.*,
        whole.adds_to_odds and recent.gain_low <= 0 and recent.gain_high < $faded_share * whole.gain as has_faded
    from running_gains as whole
    inner join running_gains as recent using (market, bet_type, race_date, track)
    where whole.span = 'whole' and recent.span = 'recent' and race_date >= $from_date
),

-- The verified races decide once they show a gain. Until then, all races say whether there could be one.
gains as (
    select *, max(n_races) filter (where track = 'verified') over same_day as n_verified
    from tracks
    window same_day as (partition by market, bet_type, race_date)
    qualify track = if(bool_or(track = 'verified' and adds_to_odds) over same_day, 'verified', 'claimed')
),

contradictions as (
    select
        market,
        bet_type,
        race_date,
        bool_or(kind = 'live' and span = 'recent' and returned_high < 1) as has_lost_lately,
        bool_or(kind = 'forward' and span = 'whole' and not bets_borne_out) as is_short_forward,
        bool_or(kind in ('place', 'forward place') and span = 'whole' and not bets_borne_out) as is_short_on_place
    from running_returns
    group by market, bet_type, race_date
),

judged as (
    select
        *,
        case
            when n_races < $min_races then 'too_few'
            when not adds_to_odds then 'adds_nothing'
            when has_faded then 'faded'
            when track = 'claimed' then if(n_verified < n_races, 'unverified', 'adds_nothing')
            when bets is null then 'no_bets'
            when not bets_borne_out then 'short'
            when is_short_forward then 'short_forward'
            when has_lost_lately then 'lost_lately'
            when bets_borne_out then 'profit'
            else 'luck'
        end as reason
    from gains
    left join (select * exclude (span) from running_returns where kind = 'live' and span = 'whole')
        using (market, bet_type, race_date)
    left join contradictions using (market, bet_type, race_date)
)

select
    $model as model,
    market,
    bet_type,
    race_date,
    version,
    case reason
        when 'too_few' then 'too few races'
        when 'unverified' then 'unverified'
        when 'profit' then 'edge'
        when 'luck' then 'unproven'
        else 'no edge'
    end as verdict,
    reason,
    allows_stake(verdict) as allows_stake,
    allows_stake(verdict) and is_short_on_place is not true as allows_place_stake,
    case
        when n_races = 0 then null when n_final = 0 then 'pre_race' when n_final = n_races then 'final' else 'mixed'
    end as odds_basis,
    n_races, n_verified, adds_to_odds, gain, gain_low, gain_high, random_log_loss,
    coalesce(bets, 0) as bets,
    promised, returned, returned_low, returned_high, bets_borne_out
from judged
order by race_date;
