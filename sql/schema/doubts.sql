create table doubts (
    race_id varchar not null,
    race_date date not null,
    subject varchar not null,
    observed_at timestamp,
    horse_no integer,
    code varchar not null,
    reason varchar not null
);

comment on table doubts is 'One row per input that disagrees with the others. It is kept, but not used.';
comment on column doubts.race_id is 'The race.';
comment on column doubts.race_date is 'Its day.';
comment on column doubts.subject is 'snapshot, card odds, final odds, win payout, place payouts, result or post time.';
comment on column doubts.observed_at is 'The time of a snapshot.';
comment on column doubts.horse_no is 'The horse, where it is about one.';
comment on column doubts.code is 'The cause, as a code.';
comment on column doubts.reason is 'The cause in words, with its figures.';
