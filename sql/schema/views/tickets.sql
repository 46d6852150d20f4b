-- One row per bet to place on an open race.
-- Reads: open_races, open_races_by_model, ticket_history.
create or replace view tickets as
select
    race_id,
    races.venue,
    races.race_no,
    races.post_time,
    bet_type,
    selection,
    amount,
    odds,
    ev,
    model,
    races.race_date
from ticket_history
inner join open_races as races using (race_id)
semi join (select * from open_races_by_model where state = 'scored') using (model, race_id)
where record = 'backtest'
order by
    races.race_date, races.post_time, race_id,
    list_position(['win', 'place', 'quinella', 'wide', 'exacta', 'trio', 'trifecta'], bet_type),
    string_split(selection, '-')::integer[];

comment on view tickets is 'One row per bet to place on an open race, in order of post time. A race whose inputs have changed since the last run is left out.';
comment on column tickets.race_id is 'As in races.';
comment on column tickets.venue is 'The racecourse.';
comment on column tickets.race_no is 'As in open_races.';
comment on column tickets.post_time is 'The scheduled start.';
comment on column tickets.bet_type is 'win, place, quinella, wide, exacta, trio or trifecta.';
comment on column tickets.selection is 'The horses, as 7 or 3-7-12: in finishing order for exacta and trifecta, otherwise ascending.';
comment on column tickets.amount is 'What to bet: the stake times the bankroll, rounded down to whole units.';
comment on column tickets.odds is 'As in bets.';
comment on column tickets.ev is 'As in bets.';
comment on column tickets.model is 'The model''s name.';
comment on column tickets.race_date is 'The day of the race.';
