from corp_curves order by model, p_low
