-- Refuse incoming boards or payouts that cannot be what they claim.
-- Reads: incoming_boards, incoming_imports.
select
    error(format(
        '{}: {} and {} are the same race. Write its id one way.', source, min(given_race_id), max(given_race_id)
    ))
from incoming_boards inner join incoming_imports using (import_no)
group by import_no, source, race_id
having min(given_race_id) < max(given_race_id);

-- Midnight would pass for a time before the race.
select error(source || ': observed_at has dates but no times of day. Give the true time, or none for final odds.')
from incoming_boards inner join incoming_imports using (import_no)
group by import_no, source
having bool_and(observed_at::time = '00:00');

-- Over a whole board 1 / odds sums to 1 or more. Tenths that have lost their zeros sum to a tenth of that.
select error(source || ': the odds look ten times too high, as if 3.5 were written 35. Divide them by 10.')
from (select import_no, bet_type, odds, len(horses) as n from incoming_boards where $what = 'boards' limit 100)
inner join selection_shapes() using (bet_type)
inner join incoming_imports using (import_no)
where n >= 5 and len(odds) >= 0.9 * [n, n * (n - 1) / 2, n * (n - 1) * (n - 2) / 6][n_horses]
group by import_no, source
having
    bool_and(list_max(list_transform(odds, lambda price: price % 1)) = 0)
    and min(list_sum(list_transform(odds, lambda price: 1 / price))) < 0.2
    and max(list_sum(list_transform(odds, lambda price: 1 / price))) < 0.5;
