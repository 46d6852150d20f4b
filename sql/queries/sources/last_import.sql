-- One row: the highest number of an import, or 0.
-- Reads: imports.
select coalesce(max(import_no), 0) as import_no from imports
