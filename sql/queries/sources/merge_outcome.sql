-- One row: what merging the incoming races did.
-- Reads: changed_races, imports, kept_results, renamed_races.
select
    (select count(*) from kept_results) as kept_results,
    exists(select * from imports) as has_imports,
    exists(select * from changed_races) as has_changed,
    exists(select * from renamed_races) as has_renamed
