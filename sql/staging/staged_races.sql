-- One row per race up to $as_of, in time order: whether it is settled, and what it pays.
-- Reads: races, runners.
create or replace temp table staged_races as
with fields as (
    select
        race_id,
        count(*) as n_declared,
        count(*) filter (where status <> 'scratched') as n_starters,
        count(*) filter (where status <> 'scratched' and finish_pos = 1) as n_first,
        count(*) filter (where finish_pos <= 2) as n_first_two,
        count(*) filter (where finish_pos <= 3) as n_first_three,
        count(*) filter (where status <> 'scratched' and win_payout > 0) as n_wins_paid,
        count(*) filter (where win_payout > 0 and finish_pos is distinct from 1) as n_others_paid,
        count(*) filter (where place_payout > 0) as n_places_paid,
        count(win_odds) as n_final_odds,
        1 / sum(1 / win_odds) as pool_return,
        sum(hash(hash(runners))) as runners_digest
    from runners
    group by race_id
)

select
    races.race_id,
    races.race_date,
    races.post_time,
    fields.* exclude (race_id, runners_digest),
    (row_number() over (order by races.race_date, races.post_time, races.race_id))::integer as race_no,
    hash(hash(races), fields.runners_digest) as digest,
    if(fields.n_first > 0, fields.n_first, fields.n_wins_paid) as n_winners,
    n_winners > 0 as has_result,
    has_result and races.race_date < $as_of as is_settled,
    coalesce(
        races.places_paid,
        case
            when not is_settled or fields.n_places_paid < 2 then null
            when fields.n_places_paid = 2 then 2
            when fields.n_declared < 8 and fields.n_first_two >= fields.n_places_paid then 2  -- a tie for second
            else 3
        end,
        case when fields.n_declared >= 8 then 3 when fields.n_declared >= 5 then 2 else 0 end
    ) as places,
    -- Without a post time, only earlier days are surely before the race, and a late start keeps ages on the safe side.
    coalesce(races.post_time - to_seconds($minutes_before_post * 60), races.race_date::timestamp) as cut_off,
    coalesce(races.post_time, races.race_date::timestamp) as closes_at,
    coalesce(races.post_time, races.race_date + interval 17 hours) as starts_at
from races
inner join fields using (race_id)
where races.race_date <= $as_of
