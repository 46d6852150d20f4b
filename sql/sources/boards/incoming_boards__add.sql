-- Gather the incoming amounts into boards.
-- Reads: incoming_amounts, incoming_rows.
insert into incoming_boards
with lists as (
    select
        import_no, given_race_id, bet_type, moment,
        list_sort(list({ 'code': code, 'low': amount, 'high': high })) as prices
    from incoming_amounts inner join incoming_rows using (key_no)
    group by all
)

select
    import_no, given_race_id, null, bet_type, moment,
    list_transform(prices, lambda price: price.code) as selections,
    list_transform(prices, lambda price: price.low) as odds,
    if(
        list_count(list_transform(prices, lambda price: price.high)) > 0,
        list_transform(prices, lambda price: price.high), null
    ) as highs,
    null,
    md5(concat_ws(';', array_to_string(selections, ','), digest_part(odds), digest_part(highs)))
from lists
