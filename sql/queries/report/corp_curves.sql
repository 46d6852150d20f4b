-- One row per model, market, probability and step.
-- Reads: corp_curves.
select * from corp_curves order by model, p_low
