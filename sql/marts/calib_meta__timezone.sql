-- Note the time zone that times are stored in.
update calib_meta set timezone = $timezone where timezone <> $timezone
