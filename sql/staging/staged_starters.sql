-- One row per starter from $from_date, in time order, with the price that was known and how bets on it were settled.
-- Reads: odds, runners, staged_races.
create or replace temp table staged_starters as
with snapshots as (
    select
        race_id,
        max(odds.observed_at) filter (where not races.has_result or odds.observed_at <= races.cut_off) as seen_at,
        max(odds.observed_at) as closed_at
    from odds
    inner join staged_races as races using (race_id)
    where races.race_date >= $from_date and (odds.win_odds is not null or odds.is_withdrawn)
    group by race_id
),

seen as (select odds.* from odds inner join snapshots using (race_id) where odds.observed_at = snapshots.seen_at),

-- Snapshots that price a horse which does not start, or which the results do not know.
outdated as (
    select race_id, bool_or(runners.status is null) as has_unknown_priced
    from seen
    left join runners using (race_id, horse_no)
    where seen.win_odds is not null and coalesce(runners.status, 'scratched') = 'scratched'
    group by race_id
),

closing as (select odds.* from odds inner join snapshots using (race_id) where odds.observed_at = snapshots.closed_at),

-- On the day that a run is as of, final odds are not known yet.
known_runners as (
    select
        runners.* exclude (win_odds, place_odds_low, place_odds_high),
        if(is_settled or not has_result, columns('^(win|place)_odds'), null)
    from runners
    inner join staged_races using (race_id)
    where race_date >= $from_date
),

priced as (
    select
        races.*,
        runners.horse_no,
        runners.finish_pos,
        runners.win_payout,
        runners.place_payout,
        races.is_settled and races.n_final_odds > 0 as has_final_odds,
        if(races.is_settled, runners.place_odds_low, null) as final_place_low,
        if(races.is_settled, runners.place_odds_high, null) as final_place_high,
        if(races.n_final_odds > 0, runners.win_odds, closing.win_odds) as closing_odds,
        snapshots.seen_at,
        outdated.has_unknown_priced,
        outdated.race_id is not null and seen.place_odds_low is not null as has_outdated_place_odds,
        if(snapshots.seen_at is null, runners.win_odds, seen.win_odds) as seen_odds,
        if(snapshots.seen_at is null, runners.place_odds_low, seen.place_odds_low) as place_low,
        if(snapshots.seen_at is null, runners.place_odds_high, seen.place_odds_high) as place_high
    from staged_races as races
    inner join known_runners as runners using (race_id)
    left join snapshots using (race_id)
    left join outdated using (race_id)
    left join seen using (race_id, horse_no)
    left join closing using (race_id, horse_no)
    where
        races.race_date >= $from_date
        and runners.status <> 'scratched'
        and (races.has_result or seen.is_withdrawn is not true)
)

select
    (row_number() over (order by race_no, horse_no) - 1)::integer as starter_no,
    race_no,
    race_id,
    race_date,
    starts_at,
    closes_at,
    has_result,
    horse_no,
    final_place_low,
    final_place_high,
    closing_odds,
    has_final_odds,
    seen_odds,
    seen_at,
    case
        when seen_at is not null then greatest(epoch(starts_at - seen_at) / 60, 0)
        when not has_result then $card_odds_age
    end as odds_age,
    has_unknown_priced,
    has_outdated_place_odds,
    if(has_outdated_place_odds, null, place_low) as place_low,
    if(has_outdated_place_odds, null, place_high) as place_high,
    places,
    if(is_settled, coalesce(if(n_first > 0, finish_pos = 1, win_payout > 0), false), null) as won,
    if(won, 1 / n_winners, 0) as wins,
    case
        when not is_settled then null
        when win_payout > 0 then win_payout / 100
        when not won or n_others_paid > 0 then 0  -- The track paid another horse, disqualified only later.
        -- A pool always pays back the stake. An exchange divides it in a dead heat.
        when has_final_odds and closing_odds < n_winners and pool_return <= $exchange_return then 1
        when has_final_odds then closing_odds / n_winners
    end as win_return,
    case
        when not is_settled or places = 0 then null
        when n_places_paid >= places then coalesce(place_payout > 0, false)
        when if(places <= 2, n_first_two, n_first_three) >= places then coalesce(finish_pos <= places, false)
    end as placed,
    if(n_places_paid >= places and placed is not null, coalesce(place_payout / 100, 0), null) as place_return
from priced
order by starter_no
