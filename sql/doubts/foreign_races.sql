-- One row per race that seems to be run outside Japan while the time zone is left at Japan's.
-- Japan has no exchange, and calls none of its courses by these names.
-- Reads: race_fields.
create or replace temp table foreign_races as
with others as (
    select * from race_fields where $is_zone_default and not is_jra and strlen(venue) is not distinct from length(venue)
)

select race_id from others
where (
    select
        median(usual_book) * $EXCHANGE_RETURN < 1
        or bool_or(regexp_matches(venue, $AUSTRALASIAN_VENUES, 'i'))
    from others
)
