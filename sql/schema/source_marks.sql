create table source_marks (
    source varchar not null,
    item varchar not null,
    mark varchar not null
);

comment on table source_marks is 'What has been read from each configured source, so that it is not read again.';
comment on column source_marks.source is 'A digest of the source''s settings.';
comment on column source_marks.item is 'A file, or a fact about the race database.';
comment on column source_marks.mark is 'Its state when it was read, such as a file''s size and time of change.';
