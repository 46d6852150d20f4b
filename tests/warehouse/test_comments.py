from calib.warehouse.database import Database
from calib.warehouse.schema import bring_up_to_date

DESCRIBED = """
select table_name, comment from duckdb_tables() where not internal
union all select view_name, comment from duckdb_views() where not internal
union all select table_name || '.' || column_name, comment from duckdb_columns() where not internal
"""


def test_every_table_view_and_column_has_a_comment():
    with Database.open() as db:
        bring_up_to_date(db)
        comments = dict(db.connection.execute(DESCRIBED).fetchall())
    assert {"calibrated", "calibrated.ev", "upcoming_bets", "upcoming_bets.ev"} <= set(comments)
    assert [name for name, comment in comments.items() if not comment] == []
