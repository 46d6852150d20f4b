-- One row per record.
-- Reads: ticket_returns.
select * from ticket_returns order by record
