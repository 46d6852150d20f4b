-- One row per model and horse worth a place bet in an open race.
-- Reads: calibrated, open_races, open_races_by_model, runners.
create or replace view upcoming_place_bets as
select
    model,
    race_id,
    calibrated.race_date,
    open_races.post_time,
    open_races.venue,
    horse_no,
    runners.horse_name,
    calibrated.odds_observed_at,
    calibrated.ev_place as ev,
    calibrated.ev_place_low as ev_low,
    calibrated.ev_place_high as ev_high,
    calibrated.stake_place as stake,
    calibrated.verdict,
    calibrated.note,
    calibrated.note_codes,
    open_races.race_no
from calibrated
inner join open_races using (race_id)
inner join runners using (race_id, horse_no)
semi join (select * from open_races_by_model where state = 'scored') using (model, race_id)
where calibrated.ev_place > 1
order by calibrated.ev_place desc, model asc, race_id asc, horse_no asc;

comment on view upcoming_place_bets is 'Place bets with ev_place > 1 on races whose post time is still ahead, best first.';
comment on column upcoming_place_bets.model is 'The model''s name.';
comment on column upcoming_place_bets.race_id is 'As in races.';
comment on column upcoming_place_bets.race_date is 'The day of the race.';
comment on column upcoming_place_bets.post_time is 'The scheduled start.';
comment on column upcoming_place_bets.venue is 'The racecourse.';
comment on column upcoming_place_bets.horse_no is 'The horse''s number.';
comment on column upcoming_place_bets.horse_name is 'The horse''s name.';
comment on column upcoming_place_bets.odds_observed_at is 'When the place odds were seen.';
comment on column upcoming_place_bets.ev is 'calibrated.ev_place.';
comment on column upcoming_place_bets.ev_low is 'calibrated.ev_place_low.';
comment on column upcoming_place_bets.ev_high is 'calibrated.ev_place_high.';
comment on column upcoming_place_bets.stake is 'calibrated.stake_place.';
comment on column upcoming_place_bets.verdict is 'The model''s verdict on the morning of the race.';
comment on column upcoming_place_bets.note is 'Why a value is weaker than usual.';
comment on column upcoming_place_bets.note_codes is 'The same as codes.';
comment on column upcoming_place_bets.race_no is 'As in open_races.';
