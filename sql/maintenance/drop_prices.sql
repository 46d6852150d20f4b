-- Free the memory of the prices, once the starters are staged.
-- Changes: book_prices, staged_prices.
drop table temp.book_prices;

drop table temp.staged_prices;
