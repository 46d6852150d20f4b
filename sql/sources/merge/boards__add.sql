-- Add the incoming boards. Those that share a key with others are merged afterwards.
-- Reads: incoming_boards.
insert into boards by name select * exclude (n_amounts) from incoming_boards
