-- Drop the incoming rows that are stored already.
-- Reads: repeated_races.
delete from incoming_rows using (select import_no, unnest(row_nos) as row_no from repeated_races) as repeated
where incoming_rows.import_no = repeated.import_no and incoming_rows.row_no = repeated.row_no
