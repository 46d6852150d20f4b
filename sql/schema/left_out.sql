create table left_out (
    model varchar not null,
    reason varchar not null,
    n_rows bigint not null,
    first_date date,
    last_date date,
    code varchar,
    example varchar,
    market varchar
);

comment on table left_out is 'One row per model, market and reason for which predictions lack a row, a p_win or an ev.';
comment on column left_out.model is 'The model''s name.';
comment on column left_out.reason is 'The cause, as in calibrated.note.';
comment on column left_out.n_rows is 'How many predictions it applies to.';
comment on column left_out.first_date is 'The first race day affected, if known.';
comment on column left_out.last_date is 'The last race day affected, if known.';
comment on column left_out.code is 'The cause as in calibrated.note_codes; or unmatched or scratched, which have no row there.';
comment on column left_out.example is 'For unmatched: one of the race ids.';
comment on column left_out.market is 'As in calibrated. NULL for unmatched and scratched.';
