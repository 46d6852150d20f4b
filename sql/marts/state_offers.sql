-- One row per model and race with a published stake. It follows the latest run until the race closes.
-- A race with no post time may be run at any moment of its day, so from then on its amount can only rise.
-- Reads: calibrated, exotic_bets, staged_races, ticket_days.
create or replace temp table offers as
select
    published.model,
    race_id,
    greatest(sum(stake), max(amount) filter (where closes_at <= $now + clock_lead)) as amount,
    bool_or(is_followed or ticket_days.bankroll is not null) is true as is_followed
from (
    select model, race_id, race_date, stake + coalesce(stake_place, 0) as stake from calibrated
    union all
    select model, race_id, race_date, stake from exotic_bets
) as published
inner join staged_races as races using (race_id)
left join state_offers using (model, race_id)
left join ticket_days on published.model = ticket_days.model and published.race_date = ticket_days.race_date
where published.race_date >= $now::date and not has_result and coalesce(post_time > $now + clock_lead, true)
group by published.model, race_id;

delete from state_offers using offers where state_offers.model = offers.model and state_offers.race_id = offers.race_id;

insert into state_offers select * from offers where amount > 0;

drop table temp.offers;
