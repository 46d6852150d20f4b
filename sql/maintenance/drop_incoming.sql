-- Free the memory of an import.
-- Changes: incoming_imports, incoming_keyed, incoming_news, incoming_rows, incoming_runners.
drop view if exists temp.incoming_news;
drop view if exists temp.incoming_keyed;
drop table if exists temp.incoming_rows;
drop table if exists temp.incoming_runners;
drop table if exists temp.incoming_imports;
