-- One row per ticket, with its horses' names.
-- Reads: runners, tickets.
select
    tickets.* exclude (position),
    (
        select string_agg(horse_name, ', ' order by list_position(string_split(selection, '-'), horse_no::varchar))
        from runners
        where runners.race_id = tickets.race_id and list_contains(string_split(selection, '-'), horse_no::varchar)
    ) as horse_names
from (select *, row_number() over () as position from tickets) as tickets
order by position
