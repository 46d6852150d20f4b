import re

from calib.warehouse.publication import writing
from tests.docs.pages import read


def test_every_column_exists(tmp_path):
    last_cells = re.findall(r"([^|]*)\|$", read("docs/glossary.md"), re.MULTILINE)
    named = {name if "." in name else f"calibrated.{name}" for name in re.findall(r"`(.*?)`", "".join(last_cells))}
    with writing(tmp_path / "empty.duckdb", wait_seconds=0) as db:
        columns = db.connection.sql("select table_name || '.' || column_name from duckdb_columns()").fetchall()
    assert named and named - {name for (name,) in columns} == set()
