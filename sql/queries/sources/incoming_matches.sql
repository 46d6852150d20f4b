-- One row per incoming model: how many of its rows belong to a known runner.
-- Reads: incoming_groups, incoming_imports, runners.
with fields as (
    select race_id, bit_or(1::hugeint << horse_no) as declared
    from runners
    semi join incoming_groups using (race_id)
    group by race_id
),

by_race as (
    select
        model,
        race_id,
        min(import_no) as import_no,
        sum(bit_count(valued)) as n_rows,
        bit_count(bit_or(valued)) as horses,
        sum(bit_count(valued & ~coalesce(declared, 0))) as unmatched,
        nullif(bit_or(valued & ~coalesce(declared, 0)), 0) as strangers
    from incoming_groups
    left join fields using (race_id)
    group by model, race_id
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
    min('race ' || race_id || ' horse ' || bit_count((strangers & -strangers) - 1), 3) as examples  -- The lowest bit.
from by_race inner join incoming_imports using (import_no)
group by model
order by model
