-- Remove what import $import_no said. What a later file repeated passes to the first such file.
-- Changes: boards, imports, odds, payouts, predictions, restatements, stated_boards, stated_finals, stated_odds,
-- stated_payouts, stated_predictions, stated_races, stated_runners.
create or replace temp table heirs as
select model, given_race_id, min(import_no) as heir, arg_min(imported_at, import_no) as imported_at
from restatements
inner join imports using (import_no)
where stored_under = $import_no
group by model, given_race_id;

update predictions as own set import_no = heir, received_at = imported_at from heirs
where import_no = $import_no and own.model = heirs.model and own.given_race_id = heirs.given_race_id;

update stated_predictions as own set import_no = heir, received_at = imported_at from heirs
where import_no = $import_no and own.model = heirs.model and own.given_race_id = heirs.given_race_id;

update odds as own set import_no = heir from heirs
where import_no = $import_no and heirs.model = '' and own.given_race_id = heirs.given_race_id;

update stated_odds as own set import_no = heir from heirs
where import_no = $import_no and heirs.model = '' and own.given_race_id = heirs.given_race_id;

update stated_races as own set import_no = heir from heirs
where import_no = $import_no and own.given_race_id = heirs.given_race_id;

update stated_runners as own set import_no = heir from heirs
where import_no = $import_no and own.given_race_id = heirs.given_race_id;

update boards as own set import_no = heir from heirs
where import_no = $import_no and own.bet_type = heirs.model and own.given_race_id = heirs.given_race_id;

update payouts as own set import_no = heir from heirs
where import_no = $import_no and own.bet_type = heirs.model and own.given_race_id = heirs.given_race_id;

update stated_boards as own set import_no = heir from heirs
where import_no = $import_no and own.bet_type = heirs.model and own.given_race_id = heirs.given_race_id;

update stated_finals as own set import_no = heir from heirs
where import_no = $import_no and own.holds = heirs.model and own.given_race_id = heirs.given_race_id;

update stated_payouts as own set import_no = heir from heirs
where import_no = $import_no and own.bet_type = heirs.model and own.given_race_id = heirs.given_race_id;

update restatements as own set stored_under = heir from heirs
where stored_under = $import_no and own.model = heirs.model and own.given_race_id = heirs.given_race_id;

delete from restatements where import_no in ($import_no, stored_under);
delete from predictions where import_no = $import_no;
delete from stated_predictions where import_no = $import_no;
delete from odds where import_no = $import_no;
delete from stated_odds where import_no = $import_no;
delete from stated_races where import_no = $import_no;
delete from stated_runners where import_no = $import_no;
delete from boards where import_no = $import_no;
delete from payouts where import_no = $import_no;
delete from stated_boards where import_no = $import_no;
delete from stated_finals where import_no = $import_no;
delete from stated_payouts where import_no = $import_no;

update imports set undone_at = $now where import_no = $import_no;

drop table temp.heirs;
