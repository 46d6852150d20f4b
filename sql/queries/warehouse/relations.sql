-- One row per table or view in the default schema.
select lower(table_name) as name
from duckdb_tables()
where database_name = current_database() and schema_name = 'main'
union all
select lower(view_name)
from duckdb_views()
where database_name = current_database() and schema_name = 'main' and not internal
