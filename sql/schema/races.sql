create table races (
    race_id varchar not null,
    race_date date not null,
    post_time timestamp,
    venue varchar,
    surface varchar,
    distance_m integer,
    going varchar,
    places_paid integer,
    jra_day_key varchar,
    jra_meeting_key varchar,
    is_pulled boolean,
    market varchar
);

comment on table races is 'Input: one row per race.';
comment on column races.race_id is 'As written in the results file; the 16-digit key for races from the race database.';
comment on column races.race_date is 'The day of the race.';
comment on column races.post_time is 'The scheduled start, in the racecourse''s time.';
comment on column races.venue is 'The racecourse.';
comment on column races.surface is 'Turf, dirt or jump, or what the results file says.';
comment on column races.distance_m is 'The distance in metres.';
comment on column races.going is 'The state of the ground.';
comment on column races.places_paid is 'How many places the place bet pays, if the source says; 0 if it is not sold.';
comment on column races.jra_day_key is 'For a JRA or local (NAR) race: year, month, day, venue and race number. JRA''s venues are 01 to 10.';
comment on column races.jra_meeting_key is 'For a JRA race: year, venue, meeting, day of the meeting and race number.';
comment on column races.is_pulled is 'Whether the race came from the race database.';
comment on column races.market is 'The betting market, if the results file names one. Otherwise the id or the venue tells.';
