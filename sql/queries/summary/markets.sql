-- One row per market that a model has been run in.
-- Reads: models.
select distinct market from models order by market
