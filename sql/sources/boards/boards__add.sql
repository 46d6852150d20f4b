-- Add the incoming boards.
-- Reads: incoming_boards, matched_ids.
delete from boards using (select * exclude (race_id) from incoming_boards) as new
inner join matched_ids using (import_no, given_race_id)
where
    boards.race_id = matched_ids.race_id and boards.bet_type = new.bet_type
    and boards.observed_at is not distinct from new.observed_at;

insert into boards by name
select new.* exclude (race_id), matched_ids.race_id
from incoming_boards as new inner join matched_ids using (import_no, given_race_id)
where bet_type not in ('win', 'place');
