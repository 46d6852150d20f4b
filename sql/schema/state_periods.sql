create table state_periods (
    model varchar not null,
    first_day date not null,
    change varchar,
    layout json not null,
    numbers double[] not null
);

comment on table state_periods is 'Internal: one row per model and period between refits, from which a run resumes.';
comment on column state_periods.model is 'The model''s name.';
comment on column state_periods.first_day is 'The period''s first race day.';
comment on column state_periods.change is 'Why the model''s history starts again here, if it does.';
comment on column state_periods.layout is 'The period''s facts, and the names and shapes of its sums.';
comment on column state_periods.numbers is 'The sums, end to end.';
