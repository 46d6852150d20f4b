-- Record the imports that brought a row.
-- Reads: incoming_imports, incoming_rows.
insert into imports
select * from incoming_imports where import_no in (select import_no from incoming_rows)
