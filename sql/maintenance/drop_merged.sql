-- Free the memory of a merge of races.
-- Changes: merged_runners.
drop table temp.merged_runners
