-- Note the format that the tables now have.
update calib_meta set format_version = $version where format_version is distinct from $version
