-- One row per race of $model with strengths, from $from_date on.
-- Reads: new_orders, staged_races.
delete from finishing_orders where model = $model and race_date >= $from_date;

insert into finishing_orders by name
select $model as model, races.race_id, races.race_date, new_orders.* exclude (race_no)
from new_orders
inner join staged_races as races using (race_no);
