-- Refuse a results file that cannot be true by itself or by the clock.
-- Reads: incoming_races, incoming_runners.
select
    refuse(
        min(row_no), 'race_date', race_date::varchar,
        format('race {} has a winner, but today is {}. Correct the date', race_id, $now::date)
    )
from incoming_runners inner join incoming_races using (race_id)
where (finish_pos = 1 or win_payout > 0) and is_future(race_date, $now, $MAX_HOURS_AHEAD)
group by race_id, race_date;

select
    refuse(
        first_row, 'race_date', race_date::varchar,
        format('the race id {} says {}, and the other races agree with theirs. Correct the date', race_id, id_date)
    )
from incoming_races
where
    not starts_with(strftime(race_date, '%Y%m%d'), id_date) and jra_day_key is null
    and coalesce(abs(race_date - try_strptime(id_date, '%Y%m%d')::date) > $MAX_POSTPONEMENT_DAYS, true)
    and race_id in (select race_id from incoming_runners where finish_pos = 1)
    and (select count(jra_day_key) > count(*) / 2 from incoming_races);

select
    refuse(
        max(row_no), 'finish_pos', '1',
        format('that makes {} winners in race {}. Check the column and the race id', count(*), race_id)
    )
from incoming_runners
where finish_pos = 1
group by race_id
having count(*) > 3;

-- Without odds a wrong unit shows only in many races together.
select
    refuse(
        min(row_no), field, arg_min(payout, row_no)::varchar,
        format('half of the file''s are {}', case
            when median(payout) < 100 then 'below 100, as if for a bet of 10. If so, give --payout-per 10'
            else floor(median(payout))::bigint || ' or more, as if for a bet of 1,000. If so, give --payout-per 1000'
        end)
    )
from (
    select
        row_no, unnest(['win_payout', 'place_payout']) as field, unnest([win_payout, place_payout]) as payout,
        unnest([$MAX_USUAL_WIN_PAYOUT, $MAX_USUAL_PLACE_PAYOUT]) as highest
    from incoming_runners
    where win_payout > 0 or place_payout > 0
)
where payout > 0
group by field, highest
having count(*) >= $MIN_PAYOUTS_TO_JUDGE and median(payout) not between 100 and highest;
