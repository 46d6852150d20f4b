-- One row: the size of the file, and how much of it holds nothing.
select database_name, total_blocks * block_size as total_bytes, free_blocks * block_size as free_bytes
from pragma_database_size()
where database_name = current_database()
