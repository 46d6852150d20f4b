-- Free the memory of every book's prices, once the starters are staged.
-- Changes: book_prices.
drop table temp.book_prices
