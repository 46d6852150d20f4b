-- Free the memory of a merge of races.
-- Changes: incoming_runners, stored_runners.
drop table temp.incoming_runners;
drop table temp.stored_runners;
