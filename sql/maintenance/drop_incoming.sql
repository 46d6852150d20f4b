-- Free the memory of an import.
-- Changes: chunk_amounts, incoming_amounts, incoming_boards, incoming_imports, incoming_keyed, incoming_keys,
-- incoming_news, incoming_rows, incoming_runners, incoming_singles, incoming_snapshots.
drop view if exists temp.incoming_news;
drop view if exists temp.incoming_keyed;
drop table if exists temp.incoming_rows;
drop table if exists temp.incoming_runners;
drop table if exists temp.incoming_imports;
drop table if exists temp.chunk_amounts;
drop table if exists temp.incoming_amounts;
drop table if exists temp.incoming_boards;
drop table if exists temp.incoming_keys;
drop table if exists temp.incoming_singles;
drop table if exists temp.incoming_snapshots;
