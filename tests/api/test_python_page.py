import re
from pathlib import Path

import pytest

import calib
from tests.project import Project, world

PAGE = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")


def test_the_page_names_the_whole_api():
    assert [name for name in calib.__all__ if not re.search(rf"calib(\.| import ){name}\b", PAGE)] == []
    assert all(getattr(calib, name).__doc__ for name in calib.__all__)


@pytest.mark.slow
def test_the_examples_run(tmp_path, monkeypatch):
    made = world(40, models=("sharp",))
    Project(tmp_path).load(made.results, made.predictions)
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL):
        exec(example, names)
    assert names["out"].stake.max() > 0
    assert (tmp_path / "reliability.png").exists()
