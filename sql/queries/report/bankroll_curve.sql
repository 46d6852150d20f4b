-- One row per record and day with a settled ticket.
-- Reads: bankroll_curve.
select * from bankroll_curve order by record, race_date
