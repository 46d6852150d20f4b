-- Whether a segment's rows must be taken again: all but the years before from_year.
create or replace temp macro is_stale(segment, from_year) as
coalesce(try_cast(regexp_extract(segment, '^year=(.*)', 1) as integer) >= from_year, true)
