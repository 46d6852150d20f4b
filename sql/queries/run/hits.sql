-- One row per exotic selection that came in.
-- Reads: staged_hits.
select race_no, bet_type, code, paid from staged_hits order by race_no, bet_type, code
