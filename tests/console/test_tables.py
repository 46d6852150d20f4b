"""Tables in windows of any width, and in Markdown."""

import re

import pytest
from rich.cells import cell_len

from calib.console.printout import Listing, Printout
from calib.console.tables import Table

TICKETS = Table(
    ["レース", "券種", "馬番", "金額", "id", "馬名"],
    [
        [
            "東京 11R 15:40",
            "3連単",
            "10-11-12",
            "12,300円",
            "2026053105021211",
            "マチカネフクキタル、ナイスネイチャ、ソダシ",
        ],
        ["大井 1R 9:05", "ワイド", "3-7", "100円", "2026053144021201", "Dawn Echo、髙"],
    ],
)


def words_of(lines):
    return sorted(word for line in lines for word in re.split(r"[ 、]+", line) if word.strip("-#"))


def test_japanese_is_aligned_and_figures_go_right():
    assert Table(["馬名", "yen"], [["ソダシ", "100"], ["Echo", "12,300"]]).lines() == [
        "馬名       yen",
        "------  ------",
        "ソダシ     100",
        "Echo    12,300",
    ]


def test_a_table_fits_any_window_and_loses_nothing():
    whole = words_of(TICKETS.lines())
    for window in range(24, 120):
        lines = TICKETS.lines(window)
        assert max(map(cell_len, lines)) <= window
        assert [word for word in words_of(lines) if word not in ("1", "2")] == whole
        assert any("東京 11R 15:40" in line for line in lines)


def test_names_are_folded_before_columns_are_moved():
    lines = TICKETS.lines(82)
    assert [line.split()[-1] for line in lines[2:5]] == ["マチカネフクキタル、", "ナイスネイチャ、", "ソダシ"]
    assert "" not in lines and "" in TICKETS.lines(60)


@pytest.mark.parametrize(("is_terminal", "n_lines"), [(False, 4), (True, 6)])
def test_only_a_terminal_has_a_window(monkeypatch, capsys, is_terminal, n_lines):
    monkeypatch.setenv("COLUMNS", "83")
    monkeypatch.setattr("sys.stdout.isatty", lambda: is_terminal)
    assert len(str(Printout(TICKETS)).splitlines()) == n_lines


def test_a_users_text_is_never_markup():
    name = "[b]a|b[/b] ![x](y) <i>\x1b[2J"
    printout = Printout(name, "", Listing("Empty:", []), Listing("List:", [name]), Table(["n"], [[name]]))
    assert printout.text().count("[b]a|b[/b] ![x](y) <i> [2J") == 3 and "Empty" not in printout.text()
    safe = r"\[b\]a\|b\[/b\] !\[x\](y) \<i\> \[2J"
    assert printout.markdown() == f"{safe}\n\nList:\n\n- {safe}\n\n| n |\n| --- |\n| {safe} |"
