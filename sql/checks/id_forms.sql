-- Refuse an id that is stored in one 12-digit form and given in the other.
-- Reads: incoming_races, races.
select
    error(format(
        '{} is stored as a netkeiba id and given as a date id, or the reverse: two different races.',
        race_id
    ))
from incoming_races as incoming inner join races using (race_id)
where incoming.jra_day_key[9:10] <> races.jra_day_key[9:10]
