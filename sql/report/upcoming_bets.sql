-- The bets with a stake come first.
select *, count(*) over () as n_bets from upcoming_bets order by stake > 0 desc, ev desc, model, race_id, horse_no limit $limit
