-- One row per incoming import, model and race, and earlier import all of whose rows for that race come again unchanged.
-- Storing them again would change nothing, unless another import has spoken since.
-- Reads: imports, incoming_imports, incoming_keyed, stored_overlap.
create or replace temp table repeated_races as
with contested as (
    select model, race_id, max(import_no) as import_no from stored_overlap where not is_live group by model, race_id
),

standing as (
    select * from stored_overlap anti join contested using (model, race_id)
    union all by name
    select * from stored_overlap semi join contested using (model, race_id, import_no) where not is_live
),

given_once as (
    select model, race_id from incoming_keyed
    where race_id in (select race_id from standing)
    group by model, race_id
    having min(import_no) = max(import_no)
),

compared as (
    select
        standing.model,
        standing.given_race_id,
        standing.import_no as stored_under,
        max(incoming.import_no) as import_no,
        count(*) as n_rows,
        list(incoming.row_no) as row_nos
    from standing
    left join incoming_keyed as incoming
        on
            standing.model = incoming.model and standing.given_race_id = incoming.given_race_id
            and standing.horse_no = incoming.horse_no and standing.moment is not distinct from incoming.moment
            and standing.content is not distinct from incoming.content
    semi join given_once on standing.model = given_once.model and standing.race_id = given_once.race_id
    group by all
    having count(incoming.row_no) = count(*)
)

select compared.*, incoming_imports.is_file, incoming_imports.id_form
from compared
inner join incoming_imports using (import_no)
inner join imports on compared.stored_under = imports.import_no
where imports.id_form is not distinct from incoming_imports.id_form;

-- An import whose ids can be read either way is judged as a whole, so it is stored whole if any of it is new.
delete from repeated_races where import_no in (
        select import_no from repeated_races as repeated
        where id_form = 'either'
        group by import_no
        having sum(n_rows) < (select count(*) from incoming_keyed where incoming_keyed.import_no = repeated.import_no)
    );
