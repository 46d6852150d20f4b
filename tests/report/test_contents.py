import html
import os
import re
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import duckdb
import pytest
from matplotlib.image import imread

from calib.errors import CalibError
from calib.messages.catalog import catalog
from calib.numerics.core.notes import Note
from calib.report.findings import gather
from calib.report.images import Easel
from calib.report.page import write_report
from calib.report.plots import plots_of
from calib.report.words import load_words
from calib.warehouse.publication import reading
from tests.project import Project, world

pytestmark = pytest.mark.slow

COSTLY = ("metric_intervals", "brier_parts", "corp_curves", "calibration_over_time", "segment_checks")


def costly_rows(project):
    return [len(project.query(f"from {table}")) for table in COSTLY]


def page_of(project, **options):
    return write_report(project.config, **options).read_text(encoding="utf-8")


def text_of(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


def test_the_page_opens_with_every_ticket_and_their_total(reported):
    page, tickets = reported.page.read_text(encoding="utf-8"), reported.query("from tickets")
    shown = [text_of(bet).split()[:3] for bet in re.findall('<div class="bet">.*?</div>', page, re.S)]
    assert len(shown) > 5
    assert shown == [[row.bet_type.title(), row.selection, f"{row.amount:,.0f}"] for row in tickets.itertuples()]
    first = tickets.iloc[0]
    assert f"{first.venue.title()} {first.race_no}R {first.post_time:%H:%M}" in page
    assert page.index(f"Total {tickets.amount.sum():,.0f}") < page.index('class="model"')


@pytest.mark.parametrize(
    ("betting", "cause"),
    [({}, "the config has no bankroll"), ({"bankroll": 300_000, "unit": 1_000_000}, "No bet.")],
)
def test_no_ticket_is_shown_under_new_settings_and_then_the_cause_is_given(reported, tmp_path, betting, cause):
    project = reported.copy_to(tmp_path, betting=betting)
    page = page_of(project)
    assert "has changed since the last run" in page and 'class="bet"' not in page
    page = page_of(project.run(race_day=True))
    assert cause in page and "not to be placed" in page and "Total" not in page


def test_every_bet_type_is_in_the_returns_even_with_no_bets(reported, tmp_path):
    page = page_of(reported, output=tmp_path / "report.html", language="ja")
    sharp, other = map(text_of, re.findall('<table class="returns">.*?</table>', page, re.S))
    win = reported.query("from returns where model = 'sharp' and ev_column = 'ev' and threshold = 1").iloc[0]
    assert f"単勝 補正済み期待値 {win.bets:,} {100 * win.promised:.0f}% {100 * win.returned:.0f}%" in sharp
    assert "複勝 補正済み期待値" in sharp and "馬連 補正済み期待値 0 – –" in sharp
    assert "単勝 補正済み期待値 0 – –" in other
    assert f"回収率{100 * win.returned:.0f}%" in page and ">改善<" in page


def test_bets_that_only_final_odds_allow_are_shown_beside_those_the_verdict_counts(reported, tmp_path):
    project = reported.copy_to(tmp_path)
    with duckdb.connect(project.config.database) as connection:
        connection.execute("delete from bet_returns where ev_column = 'ev_live'")
    assert "as if live" not in reported.page.read_text(encoding="utf-8")
    assert text_of(page_of(project)).count("Calibrated EV as if live 0 – –") == 1


def test_an_edge_on_one_exotic_type_reaches_the_headline(reported, tmp_path):
    project = reported.copy_to(tmp_path)
    with duckdb.connect(project.config.database) as connection:
        connection.execute(
            "update bet_verdicts set verdict = if(model = 'sharp' and bet_type = 'quinella', 'edge', 'no edge')"
        )
    assert "Beat the odds on past races: sharp (Quinella)" in text_of(page_of(project))


@pytest.mark.parametrize("gap", ["late", "doubtful", "elsewhere"])
def test_a_model_with_no_price_is_told_the_true_cause(tmp_path, gap):
    made = world(300)
    results, predictions = made.results.drop(columns="win_odds"), made.predictions
    odds = made.odds.drop_duplicates(["race_id", "horse_no"]).merge(results[["race_id", "horse_no", "post_time"]])
    odds["observed_at"] = odds.pop("post_time") - timedelta(minutes=1 if gap == "late" else 10)
    if gap == "doubtful":
        odds = odds[odds.horse_no <= 3]
    elif gap == "elsewhere":
        odds = odds[odds.race_id == odds.race_id[0]]
        predictions = predictions[predictions.race_id != odds.race_id[0]]
    page = page_of(Project(tmp_path).load(results, predictions, odds).run())
    assert load_words("en")["odds_gap"][gap].format(5) in page


def test_a_plot_keeps_nothing_of_the_one_drawn_before_it(reported):
    with reading(reported.config.database) as db:
        first, second = map(plots_of, gather(db).models)
    used = Easel(load_words("en"))
    assert used.draw(first) != used.draw(second) == Easel(load_words("en")).draw(second)


def test_intervals_surround_the_published_metrics(reported):
    both = reported.query("""
        with published as (
            unpivot (from metrics where segment = 'all')
            on columns(* exclude (model, market, probability, segment, n_races, n_rows))
            into name metric value published
        )
        select published, value, ci_low, ci_high
        from published left join metric_intervals using (model, probability, metric)
    """)
    assert len(both) == 2 * (4 * 6 + 4)
    assert both.value.tolist() == pytest.approx(both.published.tolist(), abs=2e-5)
    assert ((both.ci_low <= both.value) & (both.value < both.ci_high)).all()


def test_only_segments_that_are_really_off_are_named(tmp_path):
    made = world(2500)
    starters = made.results.dropna(subset="true_p")
    p = starters.true_p ** starters.surface.map({"turf": 1.5, "dirt": 0.7})
    keys = starters[["race_id", "horse_no"]]
    project = Project(tmp_path).load(made.results.drop(columns="win_odds"), keys.assign(model="uneven", value=p))
    project.load(predictions=keys.assign(model="sound", value=starters.true_p)).run()
    page = page_of(project)
    found = project.query(
        "select model, segment, finding from segment_checks where finding is not null"
    ).values.tolist()
    assert ["uneven", "surface=turf", "overconfident"] in found
    assert ["uneven", "surface=dirt", "underconfident"] in found
    assert "sound" not in [model for model, *_ in found]
    assert "Surface: turf" in page
    assert "There are no odds" in page


def test_statistics_outlive_an_idle_run_but_not_new_results(tmp_path):
    made = world(600)
    project = (
        Project(tmp_path).load(made.results, made.predictions).run(as_of=sorted(made.results.race_date.unique())[-3])
    )
    write_report(project.config)
    before = project.query("select max(n_races) as n from metric_intervals").n[0]
    assert costly_rows(project.run()) == [0] * len(COSTLY)
    assert "No race is open" in page_of(project)
    filled = costly_rows(project)
    assert all(filled)
    assert project.query("select max(n_races) as n from metric_intervals").n[0] > before
    assert costly_rows(project.run()) == filled


def test_the_report_is_written_while_a_reader_blocks_the_database(tmp_path, monkeypatch, caplog):
    made = world(400)
    project = Project(tmp_path).load(made.results, made.predictions).run()
    replace = Path.replace

    def as_on_windows(source, target):
        if Path(target).suffix == ".duckdb":
            raise PermissionError
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    assert "by chance: 0.0" in page_of(project)
    assert "its own copy" in caplog.text
    assert costly_rows(project) == [0] * len(COSTLY)


@pytest.mark.parametrize(
    ("language", "expected"), [("en", "needs 100 more settled races"), ("ja", "あと100レース必要")]
)
def test_a_model_too_short_to_calibrate_is_told_what_it_needs(tmp_path, language, expected):
    made = world(100)
    assert expected in page_of(
        Project(tmp_path, report={"language": language})
        .load(made.results.drop(columns="win_odds"), made.predictions)
        .run()
    )


def test_a_failure_leaves_the_last_report(reported, tmp_path, monkeypatch):
    path = tmp_path / "report.html"
    path.write_bytes(b"the last one")

    def fill_the_disk(draft, *_, **__):
        draft.write_bytes(b"half")
        raise OSError("No space left")

    monkeypatch.setattr(Path, "write_text", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        write_report(reported.config, output=path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"the last one"]


def test_the_report_never_replaces_the_database(reported):
    with pytest.raises(CalibError, match="html"):
        write_report(reported.config, output=reported.config.database)
    with duckdb.connect(reported.config.database, read_only=True) as connection:
        assert connection.execute("select count(*) from models").fetchall() == [(2,)]


def test_the_command_saves_plots_under_a_japanese_console(reported, tmp_path):
    command = [sys.executable, "-m", "calib", "report", "--config", reported.config_file, "--language", "ja"]
    command += ["--output", tmp_path / "報告.html", "--png", tmp_path / "plots"]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp932"})
    assert done.returncode == 0, done.stderr
    assert "報告.html" in done.stdout.decode("cp932")
    assert len(list((tmp_path / "plots").iterdir())) == 15
    assert imread(*(tmp_path / "plots").glob("2-_b___x__芝*-reliability.png")).std() > 0


def test_both_languages_say_everything():
    english, japanese = load_words("en"), load_words("ja")
    assert english.keys() == japanese.keys()
    for section in english.keys() - {"glossary", "places", "surface"}:
        if isinstance(english[section], dict):
            assert english[section].keys() == japanese[section].keys(), section
    assert japanese["cause"].keys() == catalog()["cause"].keys()
    assert set((~Note(0)).codes()) <= catalog("ja")["note"].keys() == catalog("en")["note"].keys()
