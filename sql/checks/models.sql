-- Refuse too many models, and a model with two kinds of value.
-- Reads: incoming_imports, incoming_rows, predictions.
create or replace temp table model_kinds as
select model, kind::varchar as kind, max(import_no) as import_no from incoming_rows group by all
union all
select distinct model, kind, null from predictions;

select
    error(format(
        '{}: that makes {} models, more than the limit of {}.',
        (select arg_max(source, import_no) from incoming_imports), count(distinct model), $max_models
    ))
from model_kinds
having count(distinct model) > $max_models;

select
    error(format(
        '{}: model {} would have both {} and {} values. A model has one kind, so give these another model name.',
        max(source), model, min(kind), max(kind)
    ))
from model_kinds left join incoming_imports using (import_no)
group by model
having min(kind) <> max(kind);

drop table temp.model_kinds;
