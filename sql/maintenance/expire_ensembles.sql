-- Withhold the bets of the ensembles that $model is a member of, other than those in $spared, and have the next run
-- take their days from $from_date again.
-- Changes: models, state_cards, state_days.
create or replace temp table expired as
select model from models where list_contains(members, $model) and not list_contains($spared::varchar[], model);

delete from state_cards where model in (select model from expired);

update state_days set digest = null where model in (select model from expired) and race_date >= $from_date;

update models set settings_digest = '' where model in (select model from expired);

drop table temp.expired;
