create table imports (
    import_no integer not null,
    source varchar not null,
    id_form varchar,
    imported_at timestamp,
    holds varchar,
    is_file boolean,
    rows_added bigint,
    rows_replaced bigint,
    undone_at timestamp,
    pattern varchar
);

comment on table imports is 'One row per file, query result or pull of the race database that was stored.';
comment on column imports.import_no is 'Counts up. A later import changes what it states. `calib undo` takes this number.';
comment on column imports.source is 'The file, query or importer.';
comment on column imports.id_form is 'How its 12-digit race ids are read: netkeiba, date, or either (whichever matches more runners).';
comment on column imports.imported_at is 'When it was made, in the racecourse''s time. NULL if by calib 0.1.0.';
comment on column imports.holds is 'results, predictions, odds, boards or payouts.';
comment on column imports.is_file is 'Whether it came from a file. Only those can be undone.';
comment on column imports.rows_added is 'How many runners, predictions, prices or payouts it added.';
comment on column imports.rows_replaced is 'How many stored ones it changed or withdrew.';
comment on column imports.undone_at is 'When it was taken back; NULL while it stands.';
comment on column imports.pattern is 'The path under sources.predictions that found the file.';
