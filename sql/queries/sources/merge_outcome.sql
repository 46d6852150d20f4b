-- One row: what merging the touched races did.
-- Reads: import_counts, odds, predictions, stated_odds, stated_predictions, statements.
select
    changes_keys,
    (select count(*) from predictions) + (select count(*) from stated_predictions)
    + (select count(*) from odds) + (select count(*) from stated_odds) > 0 as has_matched_rows,
    (select count(*) from statements where import_no = $import_no and is_late_card and not is_pulled) as late_cards
from import_counts
