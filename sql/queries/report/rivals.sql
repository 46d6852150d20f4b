-- One row per model in $market that shares races with the leader: the model that comes out ahead of the most others.
-- Reads: model_comparison.
with pairs as (select * from model_comparison where market = $market)

select * from pairs
where other_model = (select model from pairs group by model order by count_if(difference < 0) desc, model limit 1)
order by difference
