-- Free the memory of the amounts, once they are gathered into boards.
-- Changes: incoming_amounts.
drop table temp.incoming_amounts
