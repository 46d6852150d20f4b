-- In a full result, a horse with position 0 did not run if it has no odds, and did not finish if it has.
-- On a card, or where only the first one, three or five are known, 0 is no position yet.
-- Returns how many such horses cannot be told apart, as their race has no odds.
update incoming_rows
set status = if(win_odds is null, 'scratched', 'did_not_finish')
where import_no = $import_no and has_position_zero and status is null and given_race_id in (
        select given_race_id
        from (
            select
                given_race_id,
                min(finish_pos) as best,
                max(finish_pos) as worst,
                count(finish_pos) as n_placed,
                count(finish_pos + win_odds) as n_priced,
                count(*) filter (where finish_pos > 1 and win_odds is null) as n_unpriced,
                count(*) filter (where finish_pos is null and status is null) as n_open,
                count(win_odds) filter (where finish_pos is null and status is null) as n_open_priced
            from incoming_rows
            where import_no = $import_no and given_race_id in (
                    select given_race_id from incoming_rows where has_position_zero
                )
            group by given_race_id
        )
        where
            best = 1 and n_priced > 0 and n_unpriced = 0 and n_open <= n_placed
            and (worst not in (1, 3, 5) or (n_open_priced <= 1 and n_open - n_open_priced <= 1))
    );

select coalesce(sum(n_zero), 0) as unknown
from (
    select count(*) filter (where has_position_zero and status is null) as n_zero
    from incoming_rows
    where import_no = $import_no
    group by given_race_id
    having min(finish_pos) = 1 and max(finish_pos) > 1 and count(win_odds) = 0
);
