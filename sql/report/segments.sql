from segment_checks order by model, p_value, segment
