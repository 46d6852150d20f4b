-- One row per upcoming bet, best first.
-- Reads: upcoming_bets.
select * from upcoming_bets
