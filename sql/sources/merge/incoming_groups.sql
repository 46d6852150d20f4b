-- One row per incoming import, model, race and time, with its horses as bits. Most questions need no more than this.
-- Reads: incoming_keyed.
create or replace temp table incoming_groups as
select
    import_no,
    model,
    given_race_id,
    race_id,
    moment,
    count(*) as n_rows,
    bit_or(1::hugeint << horse_no) as horses,
    coalesce(bit_or(1::hugeint << horse_no) filter (where not is_blank), 0) as valued,
    sum(hash(hash(horse_no, content))) as digest
from incoming_keyed
group by all
