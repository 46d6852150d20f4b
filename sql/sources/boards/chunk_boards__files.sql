-- One row per board of chunk $chunk_no.
-- Reads: incoming_keys.
create or replace temp table chunk_boards as
select distinct board_no, import_no, given_race_id, bet_type, observed_at from incoming_keys where chunk_no = $chunk_no
