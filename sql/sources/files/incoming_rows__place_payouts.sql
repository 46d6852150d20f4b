-- An exchange pays a placed horse at its price. 1 / price sums to the number of places, so more placed horses than
-- that are a dead heat, whose payouts the file does not tell.
update incoming_rows
set place_payout = round(place_odds_low * 100, 6)
where import_no = $import_no and is_placed and place_odds_low = place_odds_high and given_race_id in (
        select given_race_id from incoming_rows
        where import_no = $import_no
        group by given_race_id
        having count(*) filter (where is_placed) <= round(sum(1 / place_odds_low))
    )
