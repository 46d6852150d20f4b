-- One row: how many incoming boards are left to store.
-- Reads: incoming_boards.
select count(*) as n_boards from incoming_boards
