-- One row per stored table in the default schema.
select table_name as name
from duckdb_tables()
where database_name = current_database() and schema_name = 'main'
