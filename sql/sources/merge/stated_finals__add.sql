-- Add the final odds and payouts of single horses that import $import_no newly gives.
-- Reads: incoming_news.
insert into stated_finals by name
select * exclude (moment, model, is_blank, content) from incoming_news where import_no = $import_no
