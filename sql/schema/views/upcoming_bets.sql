-- One row per model and horse worth a win bet in an open race.
-- Reads: calibrated, open_races, open_races_by_model, runners.
create or replace view upcoming_bets as
select
    calibrated.model,
    calibrated.race_id,
    calibrated.race_date,
    open_races.post_time,
    open_races.venue,
    calibrated.horse_no,
    runners.horse_name,
    calibrated.win_odds,
    calibrated.odds_observed_at,
    calibrated.p_blend,
    calibrated.ev,
    calibrated.ev_low,
    calibrated.ev_high,
    calibrated.stake,
    calibrated.verdict,
    calibrated.note,
    calibrated.note_codes,
    open_races.race_no
from calibrated
inner join open_races using (race_id)
inner join runners using (race_id, horse_no)
semi join (select * from open_races_by_model where state = 'scored') using (model, race_id)
where calibrated.ev > 1
order by calibrated.ev desc, calibrated.model asc, calibrated.race_id asc, calibrated.horse_no asc;

comment on view upcoming_bets is 'Win bets with ev > 1 on races whose post time is still ahead, best first. A race is left out while its numbers are outdated.';
comment on column upcoming_bets.model is 'The model''s name.';
comment on column upcoming_bets.race_id is 'As in races.';
comment on column upcoming_bets.race_date is 'The day of the race.';
comment on column upcoming_bets.post_time is 'The scheduled start.';
comment on column upcoming_bets.venue is 'The racecourse.';
comment on column upcoming_bets.horse_no is 'The horse''s number.';
comment on column upcoming_bets.horse_name is 'The horse''s name.';
comment on column upcoming_bets.win_odds is 'The latest price.';
comment on column upcoming_bets.odds_observed_at is 'When that price was seen.';
comment on column upcoming_bets.p_blend is 'The win probability from model and odds together.';
comment on column upcoming_bets.ev is 'What a bet of 1 should return at settlement, stake included.';
comment on column upcoming_bets.ev_low is 'The low end of a 95% interval for ev.';
comment on column upcoming_bets.ev_high is 'The high end of that interval.';
comment on column upcoming_bets.stake is 'The share of the bankroll to bet; 0 unless the verdict is edge or unproven.';
comment on column upcoming_bets.verdict is 'The model''s verdict on the morning of the race.';
comment on column upcoming_bets.note is 'Why the value is weaker than usual.';
comment on column upcoming_bets.note_codes is 'The same as codes.';
comment on column upcoming_bets.race_no is 'As in open_races.';
