-- Store the incoming odds in place of those with the same key.
-- Reads: incoming_keyed, replaced_rows.
delete from odds where rowid in (select stored_row from replaced_rows);

insert into odds by name
select
    race_id, horse_no, moment as observed_at, win_odds, place_odds_low, place_odds_high, is_withdrawn,
    given_race_id, import_no
from incoming_keyed
order by race_id, moment, horse_no;
