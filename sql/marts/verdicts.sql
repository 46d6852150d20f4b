-- One row per model and market: the verdict on win bets.
-- Reads: bet_verdicts.
delete from verdicts;

insert into verdicts by name select * exclude (bet_type) from bet_verdicts where bet_type = 'win';
