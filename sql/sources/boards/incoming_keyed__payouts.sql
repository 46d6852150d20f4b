-- The incoming exotic payouts with the key and content that all kinds of import share.
-- Reads: incoming_boards.
create or replace temp view incoming_keyed as
select
    import_no, given_race_id, race_id, bet_type as model, observed_at as moment, 0 as horse_no, false as is_blank,
    list_sort(list_zip(list_transform(selections, lambda code: text_of_code(code)), odds)) as content,
    n_amounts
from incoming_boards
where bet_type not in ('win', 'place')
