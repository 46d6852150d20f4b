"""A reader's way from an empty folder to tickets: each page's commands and config, in order, on the sample files."""

import re
import runpy
import shlex
from datetime import timedelta

import duckdb
import pytest

from calib import clock
from calib.cli.app import app
from tests.docs.pages import ROOT, blocks

pytestmark = pytest.mark.slow

FOLDER = r"C:\keiba"
NOT_REPEATED = ("uv tool install .", "uv tool update-shell", "uv run calib demo", "uv run pytest")


@pytest.fixture
def follow(tmp_path, monkeypatch, set_clock):
    def type_in(line):
        match [str(tmp_path) if word == FOLDER else word.strip('"') for word in shlex.split(line, posix=False)]:
            case ["calib", *arguments]:
                if "results.csv" in arguments:  # Monday.
                    set_clock(clock.now("Asia/Tokyo") + timedelta(days=3))
                app(arguments, result_action="return_value", exit_on_error=False)
            case ["uv", "run", script, *arguments] if script.endswith(".py"):
                monkeypatch.setattr("sys.argv", [script, *arguments])
                runpy.run_path(str(ROOT / script), run_name="__main__")
            case ["cd", folder]:
                monkeypatch.chdir(folder)
            case ["notepad" | "start", file]:
                assert (tmp_path / file).exists()
            case _:
                assert line in NOT_REPEATED

    def follow(page):
        for language, text in blocks(page):
            if language == "yaml" and text.startswith("database:"):
                (tmp_path / "config.yaml").write_text(text, encoding="utf-8")
            elif not language:
                for line in text.splitlines():
                    type_in(line)

    return follow


def amounts(folder, relation):
    with duckdb.connect(folder / "keiba.duckdb", read_only=True) as connection:
        return [amount for (amount,) in connection.sql(f"select amount from {relation}").fetchall()]


def assert_shown(tickets, printed):
    """Whole hundreds of yen, within a fifth of the pages' bankroll."""
    assert tickets and all(amount % 100 == 0 for amount in tickets) and sum(tickets) <= 20_000
    assert all(re.search(rf"\b{amount:,.0f}(\b|円)", printed) for amount in [*tickets, sum(tickets)])


@pytest.mark.parametrize(
    ("page", "encoding"), [("docs/first-weekend.md", "utf-8"), ("docs/first-weekend.ja.md", "cp932")]
)
def test_the_weekend_ends_with_settled_tickets(page, encoding, follow, tmp_path, capsys):
    follow(page)
    settled = amounts(tmp_path, "ticket_history where record = 'forward' and returned is not null")
    printed = capsys.readouterr().out
    assert_shown(settled, printed)
    (sample,) = [text for language, text in blocks(page) if language == "text"]
    assert sample.splitlines()[2].split() in [line.split() for line in printed.splitlines()]  # The table's headings.
    headers = {file.read_text(encoding=encoding).splitlines()[0] for file in tmp_path.glob("*.csv")}
    assert {text.splitlines()[0] for language, text in blocks(page) if language == "csv"} == headers


def test_the_japanese_readme_leads_to_tickets(follow, tmp_path, capsys):
    follow("README.ja.md")
    assert_shown(amounts(tmp_path, "tickets"), capsys.readouterr().out)
