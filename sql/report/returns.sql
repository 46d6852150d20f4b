from returns order by model, threshold
