-- Record the incoming imports. A query or a pull counts only if it said something new.
-- Reads: incoming_imports.
insert into imports select * from incoming_imports anti join imports using (import_no) where is_file or $has_news
