-- One row per incoming model: how many of its rows belong to a known runner.
-- Reads: incoming_imports, incoming_keyed, runners.
with by_race as (
    select
        incoming.model,
        incoming.race_id,
        min(incoming.import_no) as import_no,
        count(*) as n_rows,
        bit_count(bit_or(1::hugeint << incoming.horse_no)) as horses,
        count(*) - count(runners.horse_no) as unmatched,
        min(incoming.horse_no) filter (where runners.horse_no is null) as unmatched_horse
    from incoming_keyed as incoming
    left join runners on incoming.race_id = runners.race_id and incoming.horse_no = runners.horse_no
    where not incoming.is_blank
    group by incoming.model, incoming.race_id
)

select
    model,
    sum(if(
        horses > $max_runners,
        error(format('{}: race {} has {} runners, more than the limit of {}.', source, race_id, horses, $max_runners)),
        n_rows
    )) as n_rows,
    count(*) as races,
    sum(unmatched) as unmatched,
    min('race ' || race_id || ' horse ' || unmatched_horse, 3) as examples
from by_race inner join incoming_imports using (import_no)
group by model
order by model
