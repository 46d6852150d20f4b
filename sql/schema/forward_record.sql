create table forward_record (
    recorded_at timestamp not null,
    model varchar not null,
    race_id varchar not null,
    race_date date not null,
    horse_no integer not null,
    p_raw double,
    p_win double,
    p_blend double,
    win_odds double,
    odds_observed_at timestamp,
    ev_raw double,
    ev_model double,
    ev double,
    ev_low double,
    ev_high double,
    stake double,
    p_place double,
    ev_place double,
    ev_place_low double,
    ev_place_high double,
    stake_place double,
    commission double
);

comment on table forward_record is 'What was published for a race before its post time: the model''s whole race again whenever a value changed. Never rewritten.';
comment on column forward_record.recorded_at is 'When it was published, in the racecourse''s time.';
comment on column forward_record.model is 'The model''s name.';
comment on column forward_record.race_id is 'As in races.';
comment on column forward_record.race_date is 'The day of the race.';
comment on column forward_record.horse_no is 'The horse''s number.';
comment on column forward_record.p_raw is 'As in calibrated at that time.';
comment on column forward_record.p_win is 'As in calibrated at that time.';
comment on column forward_record.p_blend is 'As in calibrated at that time.';
comment on column forward_record.win_odds is 'As in calibrated at that time.';
comment on column forward_record.odds_observed_at is 'As in calibrated at that time.';
comment on column forward_record.ev_raw is 'As in calibrated at that time.';
comment on column forward_record.ev_model is 'As in calibrated at that time.';
comment on column forward_record.ev is 'As in calibrated at that time.';
comment on column forward_record.ev_low is 'As in calibrated at that time.';
comment on column forward_record.ev_high is 'As in calibrated at that time.';
comment on column forward_record.stake is 'As in calibrated at that time.';
comment on column forward_record.p_place is 'As in calibrated at that time.';
comment on column forward_record.ev_place is 'As in calibrated at that time.';
comment on column forward_record.ev_place_low is 'As in calibrated at that time.';
comment on column forward_record.ev_place_high is 'As in calibrated at that time.';
comment on column forward_record.stake_place is 'As in calibrated at that time.';
comment on column forward_record.commission is 'As in calibrated at that time.';
