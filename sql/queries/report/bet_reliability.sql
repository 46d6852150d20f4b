-- One row per model, market, exotic bet type and bin.
-- Reads: bet_reliability.
select * from bet_reliability order by list_position($bet_types, bet_type), bin_low
