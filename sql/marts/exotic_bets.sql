-- One row per exotic selection of $model that is kept, from $from_date on.
-- Reads: granted_stakes, scored_bets.
delete from exotic_bets where model = $model and race_date >= $from_date;

insert into exotic_bets by name
select $model as model, scored_bets.* exclude (race_no, code, offer), coalesce(granted_stakes.stake, 0) as stake
from scored_bets
left join granted_stakes using (race_no, bet_type, code);
