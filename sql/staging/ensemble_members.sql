-- One row per ensemble of the config and member.
create or replace temp table ensemble_members as
select unnest($models::varchar[]) as model, unnest($members::varchar[]) as member
