-- One row: what merging the touched races did.
-- Reads: import_counts, odds, predictions, stated_predictions, statements.
select
    changes_keys,
    exists(select * from predictions) or exists(select * from odds) or exists(select * from stated_predictions)
        as has_matched_rows,
    (select count(*) from statements where import_no = $import_no and is_late_card and not is_pulled) as late_cards
from import_counts
