from calibration_over_time order by model, first_date
