select format_version from calib_meta
