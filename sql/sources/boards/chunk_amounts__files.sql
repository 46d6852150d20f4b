-- One row per board of chunk $chunk_no and selection. Rows that share these must agree.
-- Reads: incoming_amounts, incoming_imports, incoming_keys.
create or replace temp table chunk_amounts as
select
    board_no, code, min(amount) as amount, min(high) as high,
    min(incoming_amounts.amount) < max(incoming_amounts.amount)
    or min(incoming_amounts.high) < max(incoming_amounts.high) as is_contradicted
from incoming_amounts
inner join (select key_no, board_no from incoming_keys where chunk_no = $chunk_no) using (key_no)
group by board_no, code;

select
    error(format(
        '{}: rows {} and {} are both for {} {} in race {}, but differ.{}',
        source, arg_min(row_no, (given.amount, given.high)), arg_max(row_no, (given.amount, given.high)), bet_type,
        text_of_code(code), given_race_id, excel_hint(given_race_id)
    ))
from (select board_no, code from chunk_amounts where is_contradicted order by board_no, code limit 1)
inner join incoming_keys using (board_no)
inner join incoming_amounts as given using (key_no, code)
inner join incoming_imports using (import_no)
group by source, bet_type, code, given_race_id;
