-- Selections as boards store them: a code with two digits per horse. 0 is a payout to every ticket.
create or replace temp macro selection_shapes() as table
    select * from (
        values
        ('win', 1, true), ('place', 1, true), ('quinella', 2, false), ('wide', 2, false), ('exacta', 2, true),
        ('trio', 3, false), ('trifecta', 3, true)
    ) as shapes (bet_type, n_horses, is_ordered);

create or replace temp macro code_of_horses(horses) as
(coalesce(horses[-3], 0) * 10000 + coalesce(horses[-2], 0) * 100 + horses[-1])::integer;

create or replace temp macro horses_of_code(code) as
list_filter([code // 10000, code // 100 % 100, code % 100], lambda horse: horse > 0);

create or replace temp macro text_of_code(code) as if(code = 0, 'none', array_to_string(horses_of_code(code), '-'));

-- Whole numbers, as the text of a real one and DuckDB's own hash may change with its version.
create or replace temp macro digest_part(amounts) as
coalesce(array_to_string(list_transform(amounts, lambda amount: coalesce(amount * 1000, 0)::bigint), ','), '');
