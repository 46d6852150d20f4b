-- One row per odds record that says how many places are paid; empty so far.
create or replace temp table pulled_places (race_id varchar, stage tinyint, observed_at timestamp, places_paid integer)
