-- An empty incoming_rows for odds, and the view of it that the shared checks read.
create or replace temp table incoming_rows (
    import_no integer, row_no integer, given_race_id varchar, horse_no integer, moment timestamp,
    win_odds double, place_odds_low double, place_odds_high double, is_withdrawn boolean, is_in_tenths boolean
);

create or replace temp table matched_ids (import_no integer, given_race_id varchar, race_id varchar);

create or replace temp view incoming_keyed as
select *, '' as model, (win_odds, place_odds_low, place_odds_high, is_withdrawn) as content
from incoming_rows inner join matched_ids using (import_no, given_race_id);

create or replace temp view stored_keyed as
select *, rowid as stored_row, '' as model, observed_at as moment,
    (win_odds, place_odds_low, place_odds_high, is_withdrawn) as content
from odds;
