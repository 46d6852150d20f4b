-- The win and place rows of $model, from $from_date on.
-- Reads: daily_bet_returns.
delete from daily_returns where model = $model and race_date >= $from_date;

insert into daily_returns by name
select * exclude (bet_type)
from daily_bet_returns
where model = $model and race_date >= $from_date and bet_type in ('win', 'place');
