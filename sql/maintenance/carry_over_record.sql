-- What was published in the attached pending copy and is missing here. Each row keeps the time of its publication.
-- Changes: forward_bets, forward_record, state_offers.
insert into forward_record by name
select * from calib_pending.forward_record as published anti join forward_record using (recorded_at);

insert into forward_bets by name
select * from calib_pending.forward_bets as published anti join forward_bets using (recorded_at);

-- So that the tickets of those days still count toward the daily limit.
delete from state_offers where (model, race_id) in (select (model, race_id) from calib_pending.state_offers);

insert into state_offers by name select * from calib_pending.state_offers;
