-- Convert one import's payouts from $stake to a stake of 100. They are dropped if $stake is NULL.
select
    refuse(
        row_no, if(paid = win_payout, 'win_payout', 'place_payout'), paid::varchar,
        format(
            'that is too little for a bet of {}. For a smaller stake give {}--payout-per 1',
            $stake::integer, if(paid >= 10, '--payout-per 10, or ', '')
        )
    )
from (select *, least(win_payout, place_payout) as paid from incoming_rows where import_no = $import_no)
where paid < 0.2 * $stake::integer;

update incoming_rows
set
    win_payout = round(win_payout * 100 / $stake::integer, 6),
    place_payout = round(place_payout * 100 / $stake::integer, 6)
where import_no = $import_no and coalesce($stake::integer <> 100, true);

-- Where the losers' odds stand in the payout's column, a sole winner's are its payout. A dead heat's are lost.
update incoming_rows
set win_odds = win_payout / 100
where not $has_odds_column and import_no = $import_no and win_payout >= 100 and given_race_id in (
        select given_race_id from incoming_rows
        where not $has_odds_column and import_no = $import_no
        group by given_race_id
        having count(win_odds) > 0 and count(win_payout) = 1 and count(*) filter (where finish_pos = 1) <= 1
    );
