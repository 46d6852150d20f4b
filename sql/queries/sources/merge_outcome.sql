-- One row: what merging the touched races did.
-- Reads: boards, import_counts, odds, payouts, predictions, stated_boards, stated_finals, stated_odds, stated_payouts,
-- stated_predictions, statements.
select
    changes_keys,
    (select count(*) from boards) + (select count(*) from stated_boards)
    + (select count(*) from payouts) + (select count(*) from stated_payouts) > 0 as has_boards,
    (select count(*) from predictions) + (select count(*) from stated_predictions)
    + (select count(*) from odds) + (select count(*) from stated_odds) + (select count(*) from stated_finals) > 0
        as has_matched_rows,
    (select count(*) from statements where import_no = $import_no and is_late_card and not is_pulled) as late_cards
from import_counts
