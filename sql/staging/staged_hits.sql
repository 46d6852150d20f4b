-- One row per settled race from $from_date, exotic type in $types or with a board, and selection that came in.
-- The track's payouts say which, unless they name other horses and no late disqualification explains that.
-- Where they are missing, disputed or too few, the finishing order does, dead heats included.
-- Reads: payouts, staged_boards, staged_races, staged_starters.
create or replace temp table staged_hits as
with wanted as (
    select race_id, race_no, bet_type
    from (
        select race_id, unnest($types::varchar[]) as bet_type from staged_races
        union
        select race_id, bet_type from staged_boards
    )
    inner join staged_races using (race_id)
    where is_settled and race_date >= $from_date
),

placed as (
    select race_id, horse_no, greatest(position, rank() over (partition by race_id order by position)) as position
    from staged_starters
    semi join wanted using (race_id)
    where position between 1 and 3
),

orders as (
    select winner.race_id, winner.horse_no as one, runner_up.horse_no as two, third.horse_no as three
    from (select * from placed where position = 1) as winner
    inner join (select * from placed where position <= 2) as runner_up on winner.race_id = runner_up.race_id
    left join placed as third
        on
            winner.race_id = third.race_id and runner_up.position <= third.position and third.position <= 3
            and third.horse_no not in (winner.horse_no, runner_up.horse_no)
    where winner.horse_no <> runner_up.horse_no
),

by_order as (
    select distinct
        race_id, bet_type, code_of_horses(if(bet_type in ('exacta', 'trifecta'), horses, list_sort(horses))) as code
    from (
        select
            race_id,
            three,
            unnest(['quinella', 'exacta', 'wide', 'wide', 'wide', 'trio', 'trifecta']) as bet_type,
            unnest([
                [one, two], [one, two], [one, two], [one, three], [two, three], [one, two, three], [one, two, three]
            ]) as horses
        from orders
    )
    where three is not null or bet_type in ('quinella', 'exacta')
),

stated as (
    select race_id, bet_type, code_of_horses(horses_of_text(selection)) as code, payout / 100 as paid
    from payouts
    semi join wanted using (race_id, bet_type)
    where selection <> 'none'
),

disputed as (
    select distinct race_id, bet_type
    from stated
    semi join by_order using (race_id, bet_type)
    anti join by_order using (race_id, bet_type, code)
    anti join (
        select race_id from staged_starters
        where win_return > 0 and position <> 1 or place_return > 0 and position > 3
    ) using (race_id)
),

by_payout as (select * from stated anti join disputed using (race_id, bet_type)),

joined as (
    select race_id, race_no, bet_type, code, paid
    from (select *, true as is_in_order from by_order) as ordered
    full join by_payout using (race_id, bet_type, code)
    inner join wanted using (race_id, bet_type)
    window pool as (partition by race_id, bet_type)
    qualify paid is not null or count(paid) over pool < count(is_in_order) over pool
)

select joined.*, disputed.race_id is not null as is_disputed
from joined
left join disputed using (race_id, bet_type)
qualify bet_type <> 'wide' or count(*) over (partition by joined.race_id, bet_type) >= 3
