-- One row: how many pre-race prices a pull brought.
-- Reads: pulled_prices.
select count(*) as prices from pulled_prices
