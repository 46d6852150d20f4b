-- One row: how many rows of import $import_no are of bet types that calib does not price.
-- Reads: incoming_rows.
select coalesce(sum(n_rows), 0) as n_rows from incoming_rows where import_no = $import_no and bet_type = 'other'
