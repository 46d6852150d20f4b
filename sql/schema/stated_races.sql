create table stated_races (
    import_no integer not null,
    given_race_id varchar not null,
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
    has_winner boolean,
    digest ubigint,
    market varchar
);

comment on table stated_races is 'What each import said about a race. The table races is merged from this.';
comment on column stated_races.import_no is 'The import that said so; 0 or less for what the database held at format 1.';
comment on column stated_races.given_race_id is 'The race id as the import wrote it.';
comment on column stated_races.race_id is 'The race in races.';
comment on column stated_races.race_date is 'As in races.';
comment on column stated_races.post_time is 'As in races.';
comment on column stated_races.venue is 'As in races.';
comment on column stated_races.surface is 'As in races.';
comment on column stated_races.distance_m is 'As in races.';
comment on column stated_races.going is 'As in races.';
comment on column stated_races.places_paid is 'As in races.';
comment on column stated_races.jra_day_key is 'As in races.';
comment on column stated_races.jra_meeting_key is 'As in races.';
comment on column stated_races.is_pulled is 'As in races.';
comment on column stated_races.has_winner is 'Whether the import gave a winner.';
comment on column stated_races.digest is 'A hash of all that the import said about the race.';
comment on column stated_races.market is 'As in races.';
