-- Selections as boards store them: a code with two digits per horse. 0 is a payout to every ticket.

-- The usual payout is near the median of JRA's and local races.
create or replace temp macro selection_shapes() as table
    select * from (
        values
        ('win', 1, true, 400), ('place', 1, true, 180), ('quinella', 2, false, 1200), ('wide', 2, false, 550),
        ('exacta', 2, true, 2400), ('trio', 3, false, 2800), ('trifecta', 3, true, 15000)
    ) as shapes (bet_type, n_horses, is_ordered, usual_payout);

-- From 3-7-12, 030712, or 30712 with its zero lost. Places that the bet type does not need may hold zeros.
create or replace temp macro horses_of_text(written) as case
    when regexp_full_match(written, '\d\d?(-\d\d?)*') then string_split(regexp_replace(written, '(-0+)+$', ''), '-')
    when regexp_full_match(written, '[1-9]([0-2]\d){1,2}') then regexp_extract_all('0' || written, '\d\d')
    when regexp_full_match(written, '(\d\d){2,3}')
        then regexp_extract_all(regexp_replace(written, '(00)+$', ''), '\d\d')
end::integer[];

create or replace temp macro code_of_horses(horses) as
coalesce(horses[-3], 0) * 10000 + coalesce(horses[-2], 0) * 100 + horses[-1];

-- NULL if these horses are no selection of such a bet type.
create or replace temp macro selection_code(horses, n_horses, is_ordered) as case
    when len(horses) = n_horses and list_unique(horses) = n_horses and list_min(horses) > 0
        then code_of_horses(if(is_ordered, horses, list_sort(horses)))
end;

create or replace temp macro text_of_code(code) as
if(code = 0, 'none', concat_ws('-', nullif(code // 10000, 0), nullif(code // 100 % 100, 0), code % 100));

-- Whole numbers, as the text of a real one and DuckDB's own hash may change with its version.
create or replace temp macro digest_part(amounts) as
list_aggregate(list_transform(amounts, lambda amount: coalesce(amount * 1000, 0)::bigint), 'string_agg', ',');

-- Names a row among those of several imports.
create or replace temp macro key_of(import_no, row_no) as import_no::bigint * 4294967296 + row_no;
