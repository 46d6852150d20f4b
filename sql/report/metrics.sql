select * exclude (model, probability, segment) from metrics where segment = 'all' and probability = 'p_raw'
