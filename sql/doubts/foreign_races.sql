-- One row per race that seems to be run outside Japan while the time zone is left at Japan's.
-- Japan has no exchange, and calls none of its courses by these names. Each market is judged by itself.
-- Reads: race_fields.
create or replace temp table foreign_races as
select race_id
from race_fields
where
    $is_zone_default and not is_in_japan and market not in ('jra', 'nar', 'banei')
    and strlen(venue) is not distinct from length(venue)
qualify
    median(usual_book) over (partition by market) * $EXCHANGE_RETURN < 1
    or bool_or(regexp_matches(venue, $AUSTRALASIAN_VENUES, 'i')) over (partition by market)
