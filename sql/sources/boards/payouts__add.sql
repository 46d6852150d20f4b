-- Add the incoming payouts.
-- Reads: incoming_boards, matched_ids.
delete from payouts using (select * exclude (race_id) from incoming_boards) as new
inner join matched_ids using (import_no, given_race_id)
where payouts.race_id = matched_ids.race_id and payouts.bet_type = new.bet_type;

insert into payouts
select
    matched_ids.race_id, bet_type, text_of_code(unnest(selections)), coalesce(unnest(odds), 100), import_no,
    given_race_id
from incoming_boards inner join matched_ids using (import_no, given_race_id)
where bet_type not in ('win', 'place');
