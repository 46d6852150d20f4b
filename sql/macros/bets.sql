-- How bets are settled and judged.
create or replace temp macro net_return(paid, commission) as paid - commission * greatest(paid - 1, 0);

-- A score interval for the mean return of n bets, from the sums of daily_returns: the variance of a return grows with
-- its mean. One made-up win at the mean odds keeps the interval open when few bets have won.
create or replace temp macro return_spread(n, mean, mean_odds, bets_squared, returned_squared, bets_by_returned, z) as
z ** 2 * (greatest(returned_squared - 2 * mean * bets_by_returned + mean ** 2 * bets_squared, 0) + mean_odds ** 2)
/ (mean * n + mean_odds) / n;

create or replace temp macro return_bound(mean, spread, side) as
mean + spread / 2 + side * sqrt(mean * spread + spread ** 2 / 4);

create or replace temp macro allows_stake(verdict) as verdict in ('edge', 'unproven');
