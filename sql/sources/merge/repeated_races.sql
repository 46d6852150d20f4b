-- One row per incoming import, model and race, and earlier import all of whose rows for that race come again unchanged.
-- Storing them again would change nothing, unless another import has spoken since.
-- Reads: imports, incoming_groups, incoming_imports, stored_overlap.
create or replace temp table repeated_races as
with stored as (
    select import_no, model, given_race_id, race_id, moment, is_live, sum(hash(hash(horse_no, content))) as digest
    from stored_overlap
    group by all
),

contested as (select model, race_id, max(import_no) as import_no from stored where not is_live group by model, race_id),

standing as (
    select * from stored anti join contested using (model, race_id)
    union all
    select * from stored semi join contested using (model, race_id, import_no) where not is_live
),

given_once as (select * from incoming_groups qualify count(distinct import_no) over (partition by model, race_id) = 1),

compared as (
    select
        standing.model,
        standing.given_race_id,
        standing.import_no as stored_under,
        max(incoming.import_no) as import_no,
        sum(incoming.n_rows) as n_rows,
        list(incoming.moment) as moments
    from standing
    left join given_once as incoming
        on
            standing.model = incoming.model and standing.given_race_id = incoming.given_race_id
            and standing.moment is not distinct from incoming.moment and standing.digest = incoming.digest
    group by all
    having count(incoming.digest) = count(*)
)

select compared.*, incoming_imports.is_file, incoming_imports.id_form
from compared
inner join incoming_imports using (import_no)
inner join imports on compared.stored_under = imports.import_no
where imports.id_form is not distinct from incoming_imports.id_form;

-- An import whose ids can be read either way is judged as a whole, so it is stored whole if any of it is new.
delete from repeated_races where id_form = 'either' and import_no in (
        select import_no
        from (select import_no, sum(n_rows) as n_repeated from repeated_races group by import_no)
        inner join (select import_no, sum(n_rows) as n_given from incoming_groups group by import_no) using (import_no)
        where n_repeated < n_given
    );
