-- One row per race, exotic bet type, snapshot and selection with a price.
-- Reads: boards.
create or replace view board_prices as
select
    race_id,
    bet_type,
    observed_at,
    concat_ws('-', nullif(code // 10000, 0), code // 100 % 100, code % 100) as selection,
    odds,
    odds_high
from (
    select
        race_id, bet_type, observed_at, unnest(selections) as code, unnest(odds) as odds,
        unnest(odds_high) as odds_high
    from boards
);

comment on view board_prices is 'The table boards, with a row for each price.';
comment on column board_prices.race_id is 'As in boards.';
comment on column board_prices.bet_type is 'As in boards.';
comment on column board_prices.observed_at is 'As in boards.';
comment on column board_prices.selection is 'Such as 3-7-12: in finishing order for exacta and trifecta, otherwise ascending.';
comment on column board_prices.odds is 'The odds, stake included; the low end of a range.';
comment on column board_prices.odds_high is 'The high end of a range.';
