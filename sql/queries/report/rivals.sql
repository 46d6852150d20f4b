-- One row per model that shares races with the leader: the model that comes out ahead of the most others.
-- Reads: model_comparison.
select * from model_comparison
where other_model
    = (select model from model_comparison group by model order by count_if(difference < 0) desc, model limit 1)
order by difference
