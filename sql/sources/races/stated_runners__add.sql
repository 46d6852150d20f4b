-- Add what the import newly says of its runners.
-- Reads: incoming_runners, new_statements.
insert into stated_runners
select
    import_no, race_id, horse_no, horse_name, status, finish_pos, win_odds, place_odds_low, place_odds_high,
    win_payout, place_payout
from incoming_runners
inner join new_statements using (race_id)
where stored_under is null
