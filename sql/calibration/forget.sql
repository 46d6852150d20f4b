-- Remove the aggregates of a model that has no predictions left. Its forward record and the returns on it stay.
delete from state_bins where model = $model;
delete from state_races where model = $model;
delete from reliability where model = $model;
delete from metrics where model = $model;
delete from verdicts where model = $model;
delete from left_out where model = $model;
delete from daily_returns where model = $model and record = 'backtest';
delete from returns where model = $model and record = 'backtest';
delete from method_comparison where model = $model;
delete from model_comparison where $model in (model, other_model);
