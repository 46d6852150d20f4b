create table calib_meta (
    format_version integer,
    timezone varchar
);

comment on table calib_meta is 'One row of facts about this database.';
comment on column calib_meta.format_version is 'The version of the table layout.';
comment on column calib_meta.timezone is 'The racecourse''s time zone, in which all times are stored.';

insert into calib_meta values (null, 'Asia/Tokyo');
