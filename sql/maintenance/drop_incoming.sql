-- Free the memory of an import.
-- Changes: incoming_imports, incoming_keyed, incoming_rows.
drop view if exists temp.incoming_keyed;
drop table if exists temp.incoming_rows;
drop table if exists temp.incoming_imports;
