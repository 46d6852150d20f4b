from reliability where segment = 'all' and probability in ('p_raw', 'p_win') order by model, bin
