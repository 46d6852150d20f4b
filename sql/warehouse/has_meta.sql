-- One row if calib has written to this database.
select table_name
from duckdb_tables()
where database_name = current_database() and schema_name = 'main' and table_name = 'calib_meta'
