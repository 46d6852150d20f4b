create table imports (
    import_no integer not null,
    source varchar not null,
    id_form varchar
);

comment on table imports is 'One row per file or query result that brought predictions or odds.';
comment on column imports.import_no is 'Counts up. A later import of a key replaces an earlier one.';
comment on column imports.source is 'The file or query.';
comment on column imports.id_form is 'How its 12-digit race ids are read: netkeiba, date, or either (whichever matches more runners).';
