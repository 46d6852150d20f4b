-- Refuse a model with two kinds of value, and too many models.
create or replace temp table model_kinds as
select distinct model, kind::varchar as kind, source from incoming_rows inner join incoming_imports using (import_no)
union all
select distinct model, kind, null from predictions;

select error(format(
    '{}: model {} would have both {} and {} values. A model has one kind, so give these another model name.',
    max(source), model, min(kind), max(kind)
))
from model_kinds
group by model
having min(kind) != max(kind);

select error(format('{}: that makes {} models, more than the limit of {}.', max(source), count(distinct model),
    $max_models))
from model_kinds
having count(distinct model) > $max_models;
