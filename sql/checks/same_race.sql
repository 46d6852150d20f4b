-- Refuse an id that is stored for another race, and a result whose numbers belong to other horses on the card.
-- Reads: incoming_races, incoming_runners, races, runners, stated_races.
with stored as (
    select given_race_id, races.*, import_no
    from (select given_race_id, race_id, max(import_no) as import_no from stated_races group by all)
    inner join races using (race_id)
),

pairs as (
    select
        incoming.race_id,
        first_row,
        stored.race_id as stored_id,
        stored.import_no,
        stored.race_date,
        stored.venue,
        abs(incoming.race_date - stored.race_date) as days_apart,
        case
            when incoming.jra_day_key is not null and stored.jra_day_key is not null
                then incoming.jra_day_key[9:10] <> stored.jra_day_key[9:10]
            else coalesce(lower(incoming.venue) <> lower(stored.venue), false)
        end as is_elsewhere,
        incoming.jra_meeting_key = stored.jra_meeting_key as is_same_meeting
    from incoming_races as incoming
    inner join stored on incoming.race_id = stored.given_race_id
),

compared as (
    select
        pairs.*,
        bool_or(runners.finish_pos = 1) is true as was_run,
        -- The same horses, or the same result at the same odds, make it a correction.
        coalesce(
            bool_and(given.horse_name = runners.horse_name),
            bool_and(given.finish_pos = runners.finish_pos) and bool_and(given.win_odds = runners.win_odds)
        ) as is_alike
    from pairs
    inner join runners on pairs.stored_id = runners.race_id
    left join incoming_runners as given on pairs.race_id = given.race_id and runners.horse_no = given.horse_no
    where is_elsewhere or (days_apart > 0 and is_same_meeting is not true)
    group by all
)

select
    refuse(
        first_row, 'race_id', race_id,
        format(
            'that id is stored for {}, so these are two different races. Give each its own id{}',
            concat_ws(' at ', race_date, venue),
            if(import_no > 0, format(' or, if the stored one is wrong, run `calib undo {}`', import_no), '')
        )
    )
from compared
where
    (is_elsewhere and days_apart > 0)
    or (is_alike is not true and (is_elsewhere or was_run or days_apart > $MAX_POSTPONEMENT_DAYS));

select
    refuse(
        min(given.row_no), 'horse_no', arg_min(given.horse_no, given.row_no)::varchar,
        format(
            'on the card of race {}, {} is number {}. Check that the column is not the draw or the position',
            given.race_id, arg_min(given.horse_name, given.row_no), arg_min(card.horse_no, given.row_no)
        )
    )
from incoming_runners as given
inner join (
    select given_race_id as race_id, horse_no, horse_name
    from runners
    inner join (select distinct given_race_id, race_id from stated_races) using (race_id)
    where status = 'entered'
    qualify count(*) over (partition by given_race_id, horse_name) = 1
) as card using (race_id, horse_name)
where given.horse_no <> card.horse_no and given.finish_pos is not null
group by given.race_id;
