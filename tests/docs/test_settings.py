import pytest
import yaml

from calib.config.file import parse_config
from tests.docs.pages import PAGES, blocks

RACES = {"importer": "mykeibadb", "url": "postgresql://me@localhost/keiba"}


@pytest.mark.parametrize(
    "text",
    [text for page in PAGES for language, text in blocks(page) if language == "yaml"],
    ids=lambda text: text.split(":")[0],
)
def test_an_example_is_a_valid_part_of_a_config(text, tmp_path):
    settings = yaml.safe_load(text)
    if races := settings.get("sources", {}).get("races"):
        settings["sources"]["races"] = RACES | races
    assert parse_config(yaml.safe_dump({"database": "keiba.duckdb"} | settings), tmp_path / "config.yaml")
