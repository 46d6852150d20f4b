-- A user's arrays, as the rows of one calibrated model in an empty database.
-- Reads: given.
-- Changes: calibrated, races, runners, state_days.
insert into races by name select distinct race::varchar as race_id, date '2000-01-01' as race_date from given;

insert into runners by name
select race::varchar as race_id, horse_no, 'finished' as status, if(won, 1, null) as finish_pos from given;

insert into calibrated by name
select
    $model as model, race::varchar as race_id, date '2000-01-01' as race_date, horse_no, won,
    'other' as market, p as p_raw, p as p_win, false as saw_later_races
from given;

insert into state_days by name
select $model as model, 'other' as market, date '2000-01-01' as race_date, []::double[] as leak_excess;
