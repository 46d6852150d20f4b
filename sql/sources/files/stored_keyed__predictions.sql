-- The stored predictions, keyed as the incoming ones are.
-- Reads: predictions.
create or replace temp view stored_keyed as
select *, rowid as stored_row, predicted_at as moment, (kind::enum('win', 'top3', 'score'), value) as content
from predictions
