-- Forget the boards or payouts, as $what says, that the race database has changed.
-- Reads: incoming_boards.
-- Changes: boards, payouts, stated_boards, stated_payouts.
delete from boards as own using incoming_boards as new
where
    $what = 'boards' and own.import_no is null and own.race_id = new.race_id and own.bet_type = new.bet_type
    and own.observed_at is not distinct from new.observed_at;

delete from stated_boards as own using incoming_boards as new
where
    $what = 'boards' and own.import_no is null and own.race_id = new.race_id and own.bet_type = new.bet_type
    and own.observed_at is not distinct from new.observed_at;

delete from payouts as own using incoming_boards as new
where
    $what = 'payouts' and own.import_no is null and own.race_id = new.race_id and own.bet_type = new.bet_type;

delete from stated_payouts as own using incoming_boards as new
where
    $what = 'payouts' and own.import_no is null and own.race_id = new.race_id and own.bet_type = new.bet_type;
