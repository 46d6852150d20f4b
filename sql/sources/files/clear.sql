-- Free the memory of an import.
drop view if exists incoming_keyed;
drop table if exists incoming_rows;
drop table if exists incoming_imports;
drop table if exists incoming_same;
