-- How bets are settled and judged.
-- Reads: runners, settlements.
create or replace temp macro net_return(paid, commission) as paid - commission * greatest(paid - 1, 0);

-- A score interval for the mean return of n bets, from the sums of daily_returns: the variance of a return grows with
-- its mean. One made-up win at the mean odds keeps the interval open when few bets have won.
create or replace temp macro return_spread(n, mean, mean_odds, bets_squared, returned_squared, bets_by_returned, z) as
z ** 2 * (greatest(returned_squared - 2 * mean * bets_by_returned + mean ** 2 * bets_squared, 0) + mean_odds ** 2)
/ (mean * n + mean_odds) / n;

create or replace temp macro return_bound(mean, spread, side) as
mean + spread / 2 + side * sqrt(mean * spread + spread ** 2 / 4);

create or replace temp macro allows_stake(verdict) as verdict in ('edge', 'unproven');

-- The rows of a table of bets, with what each returned. NULL until its pool is settled.
create or replace temp macro paid_out(bets_table) as table
    select placed.*, net_return(coalesce(paid.returned, rest.returned), coalesce(placed.commission, 0)) as returned
    from query_table(bets_table) as placed
    left join settlements as paid using (race_id, bet_type, selection)
    left join (select race_id, bet_type, returned from settlements where selection = 'others') as rest
        using (race_id, bet_type);

-- The same for bets placed earlier. One on a horse that did not start is refunded.
create or replace temp macro settled(bets_table) as table
    select
        placed.* exclude (returned),
        not list_has_all(fields.horses, horses_of_text(placed.selection)) as is_refunded,
        if(is_refunded, 1, placed.returned) as returned
    from paid_out(bets_table) as placed
    left join (
        select race_id, list(horse_no) as horses
        from runners
        where status not in ('scratched', 'entered') and race_id in (select race_id from query_table(bets_table))
        group by race_id
    ) as fields using (race_id);
