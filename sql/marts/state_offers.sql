-- One row per model and race with a published stake. It follows the latest run until the race closes.
-- A race with no post time may be run at any moment of its day, so from then on its amount can only rise.
-- Reads: calibrated, exotic_bets, staged_races.
create or replace temp table offers as
select
    model,
    race_id,
    greatest(sum(stake), max(amount) filter (where closes_at <= $now + clock_lead)) as amount
from (
    select model, race_id, race_date, stake + coalesce(stake_place, 0) as stake from calibrated
    union all
    select model, race_id, race_date, stake from exotic_bets
) as published
inner join staged_races as races using (race_id)
left join state_offers using (model, race_id)
where published.race_date >= $now::date and not has_result and coalesce(post_time > $now + clock_lead, true)
group by model, race_id;

delete from state_offers using offers where state_offers.model = offers.model and state_offers.race_id = offers.race_id;

insert into state_offers select * from offers where amount > 0;

drop table temp.offers;
