-- Add the incoming payouts. Those that share a race and type with others are merged afterwards.
-- Reads: incoming_boards.
insert into payouts
select race_id, bet_type, text_of_code(code), payout, import_no, given_race_id
from (select *, unnest(selections) as code, unnest(odds) as payout from incoming_boards)
order by race_id, bet_type, code
