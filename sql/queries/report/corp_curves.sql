-- One row per model, probability and step.
-- Reads: corp_curves.
select * from corp_curves order by model, p_low
