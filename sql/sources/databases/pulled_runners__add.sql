-- Decode one batch of runner records. Number 00 is the entry before the draw. A race-day pull takes no results.
-- Reads: given_cells.
insert into pulled_runners
select
    race_id,
    stage,
    $freshness,
    jv_number(race_id, 'horse number', horse_no),
    nullif(rtrim(horse_name, ' 　'), ''),
    if($race_day and abnormal in ('4', '5'), null, jv_mishap(race_id, abnormal)),
    if($race_day or abnormal in ('1', '2', '3', '4', '5'), null, jv_number(race_id, 'position', finish)),
    jv_odds(race_id, win_odds),
    -- From status 5 on, the record is the last word on every horse.
    coalesce(stage >= 5 or try_cast(finish as double) > 0 or abnormal in ('4', '5', '6', '7'), false)
from jv_records('given_cells', $is_local)
where stage is distinct from 9 and jv_number(race_id, 'horse number', horse_no) is not null
