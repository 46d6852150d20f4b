-- One row per incoming horse and time with a win or place price or payout.
-- Reads: incoming_boards.
create or replace temp table incoming_singles as
select
    import_no, given_race_id, race_id, observed_at as moment, horse_no, $what as holds,
    max(amount) filter (where bet_type = 'win' and $what = 'boards') as win_odds,
    max(amount) filter (where bet_type = 'place' and $what = 'boards') as place_odds_low,
    max(coalesce(high, amount)) filter (where bet_type = 'place' and $what = 'boards') as place_odds_high,
    max(amount) filter (where bet_type = 'win' and $what = 'payouts') as win_payout,
    max(amount) filter (where bet_type = 'place' and $what = 'payouts') as place_payout
from (
    select
        import_no, given_race_id, race_id, observed_at, bet_type, unnest(selections) as horse_no,
        unnest(odds) as amount, unnest(odds_high) as high
    from incoming_boards
    where bet_type in ('win', 'place')
)
where horse_no > 0
group by all
