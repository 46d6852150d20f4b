-- Free the memory of a pull.
-- Changes: pulled_finals, pulled_odds, pulled_runners.
drop table temp.pulled_runners;
drop table temp.pulled_finals;
drop table temp.pulled_odds;
