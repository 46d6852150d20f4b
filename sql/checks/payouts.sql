-- Refuse a file whose payout or odds cannot go with the other, be that in the file or stored.
-- Reads: incoming_runners, runners, stated_races, touched_races.
with merged as (
    select
        *,
        greatest(count(win_payout) over race, count(*) filter (where finish_pos = 1) over race) as n_winners,
        count(win_payout) over race as n_paid
    from runners
    semi join touched_races using (race_id)
    where win_payout > 0 or finish_pos = 1
    window race as (partition by race_id)
)

select
    refuse(
        row_no, if(given.win_payout is null, 'win_odds', 'win_payout'),
        printf('%g', coalesce(given.win_payout, given.win_odds)),
        if(
            n_paid > 3,
            format('race {} pays {} winners. Only a winner''s row has a payout', given.race_id, n_paid),
            printf(
                'odds of %g pay about %g for a bet of 100, not %g',
                coalesce(merged.win_odds, 0), coalesce(merged.win_odds, 0) * 100, merged.win_payout
            )
        )
    )
from incoming_runners as given
inner join stated_races as said on given.race_id = said.given_race_id and said.import_no = $import_no
inner join merged on said.race_id = merged.race_id and given.horse_no = merged.horse_no
where
    (given.win_payout = merged.win_payout or given.win_odds = merged.win_odds)
    and (
        n_paid > 3
        or payout_ratio(merged.win_payout, merged.win_odds, n_winners)
        not between 1 / $IMPOSSIBLE_PAYOUT_RATIO and $IMPOSSIBLE_PAYOUT_RATIO
    )
order by row_no
