-- One row per pulled price or payout of an exotic type; empty so far.
create or replace temp table pulled_amounts (
    race_id varchar, observed_at timestamp, stage tinyint, freshness tinyint, selection varchar, amount double,
    high double
)
