-- The win and place rows of the rescored models.
-- Reads: bet_returns, stale_sums.
delete from returns where model in (select model from stale_sums);

insert into returns by name
select * exclude (bet_type) from bet_returns semi join stale_sums using (model) where bet_type in ('win', 'place');
