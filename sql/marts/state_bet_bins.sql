-- One row per market, exotic bet type, race day and bin of $model, from $from_date on.
-- Reads: new_bins.
delete from state_bet_bins where model = $model and race_date >= $from_date;

insert into state_bet_bins by name select $model as model, * from new_bins;
