update calib_meta set format_version = $version where format_version is distinct from $version
