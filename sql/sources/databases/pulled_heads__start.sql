-- One row per board that the source has, with its key as the source writes it; empty so far.
create or replace temp table pulled_heads (
    race_id varchar, observed_at timestamp, stage tinyint, freshness tinyint, race_key varchar, race_year varchar,
    month_day varchar, venue_code varchar, meeting_no varchar, day_no varchar, race_no varchar, announced varchar
)
