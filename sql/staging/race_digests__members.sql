-- Add a row per ensemble and race from $from_date, with a hash of what its members now give it.
-- Reads: ensemble_members, state_members.
insert into race_digests
with given as (
    select
        model as member, race_id,
        sum(hash(hash(horse_no, p, logit, slope, is_verified, looks_odd, version))) as digest
    from state_members
    where race_date >= $from_date
    group by model, race_id
)

select model, race_id, sum(hash(hash(member, digest)))
from given
inner join ensemble_members using (member)
group by model, race_id
