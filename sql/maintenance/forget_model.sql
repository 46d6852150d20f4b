-- Remove what runs have computed for $model. Its forward record and the returns on it stay.
-- Changes: bet_returns, bet_verdicts, calibrated, daily_bet_returns, daily_returns, daily_verdicts, exotic_bets,
-- finishing_orders, fits, left_out, method_comparison, metrics, model_comparison, models, race_gains, reliability,
-- returns, state_bet_bins, state_bins, state_cards, state_days, state_members, state_offers, state_periods,
-- state_races, ticket_days, ticket_history, verdicts.
delete from calibrated where model = $model;
delete from exotic_bets where model = $model;
delete from finishing_orders where model = $model;
delete from state_bet_bins where model = $model;
delete from ticket_days where model = $model;
delete from ticket_history where model = $model and record = 'backtest';
delete from bet_verdicts where model = $model;
delete from daily_bet_returns where model = $model and record = 'backtest';
delete from bet_returns where model = $model and record = 'backtest';
delete from race_gains where model = $model;
delete from daily_verdicts where model = $model;
delete from state_offers where model = $model;
delete from state_cards where model = $model;
delete from fits where model = $model;
delete from models where model = $model;
delete from state_periods where model = $model;
delete from state_members where model = $model;
delete from state_days where model = $model;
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
