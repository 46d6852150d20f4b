-- One row: the format of this database.
-- Reads: calib_meta.
select format_version from calib_meta
