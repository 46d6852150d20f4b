"""What a night, a race day, `status`, `tickets` and `check` print."""

from datetime import datetime, timedelta

import pytest

from calib.console.printout import Printout
from calib.console.status import describe_status
from calib.console.tickets import describe_changes, show_tickets
from calib.console.words import Words
from calib.messages.names import Race
from calib.pipeline.card import Bet, Card
from calib.sources.check import check_sources
from calib.sources.files.imports import import_files
from calib.warehouse.publication import writing
from tests.project import Project

NOON = datetime(2026, 5, 31, 12)
RACE = Race("r11", NOON.date(), "tokyo", 11, NOON.replace(hour=15, minute=40))


def card_with(amounts):
    tickets = [
        Bet(RACE, "m", "win", horse, ("",), amount, 0.1, 5, 1.2, 1.1, 1.3, NOON) for horse, amount in amounts.items()
    ]
    return Card("tickets", NOON, [RACE], tickets=tickets)


def test_each_kind_of_change_is_named_but_not_a_race_that_has_gone_off():
    before = {("r11", "win", horse): 300 for horse in "1234"} | {("r10", "win", "1"): 500}
    blocks = describe_changes(card_with({"1": 300, "2": 1400, "3": 200, "5": 100}), before, Words("ja", NOON))
    assert Printout(*blocks).text().splitlines() == [
        "前回の実行からの変更：追加1点、取りやめ1点、金額変更2点",
        "",
        "レース          券種  馬番   前回     今回  変更",
        "--------------  ----  ----  -----  -------  --------",
        "東京 11R 15:40  単勝     2  300円  1,400円  増額",
        "東京 11R 15:40  単勝     3  300円    200円  減額",
        "東京 11R 15:40  単勝     5      -    100円  追加",
        "東京 11R 15:40  単勝     4  300円        -  取りやめ",
    ]


def test_race_day_shows_what_a_scratch_did_to_the_tickets_and_no_history(built, project):
    first, before = built.query("from tickets").iloc[0], built.query("from tickets")
    results = built.world.results
    out = results[(results.race_id == first.race_id) & (results.horse_no == int(first.selection))]
    text = project.load(out.assign(status="scratched")).run(race_day=True).summary.text
    after = project.query("from tickets")
    both = before.merge(after, "outer", on=["race_id", "bet_type", "selection"])
    n_new, n_dropped = both.amount_x.isna().sum(), both.amount_y.isna().sum()
    n_other = (both.amount_x != both.amount_y).sum() - n_new - n_dropped
    assert n_dropped and f"{n_new} new, {n_dropped} dropped, {n_other} of another amount" in text
    assert f"{len(after)}, for {after.amount.sum():,.0f} in all" in text
    assert "Brier" not in text and "Verdicts" not in text and "Brier" in built.summary.text
    assert "The tickets are as at the last run." in project.run(race_day=True).summary.text


def test_every_command_follows_the_language(built, project, set_clock):
    project.configure(**built.settings, report={"language": "ja"})
    first, tickets = (
        built.query("from tickets natural join runners where selection = horse_no::varchar").iloc[0],
        built.query("from tickets"),
    )
    night = project.run().summary.text
    set_clock(built.query("select max(observed_at) as at from odds")["at"][0] + timedelta(minutes=7))
    shown, status = show_tickets(project.config), describe_status(project.config)
    assert all(f"{len(tickets)}点、合計 {tickets.amount.sum():,.0f}円" in text for text in (night, shown, status))
    assert "sharp：優位性あり。" in night and "回収率" in night and "最終実行" in status
    assert first.horse_name in shown and "（7分前）" in shown
    assert project.query("from verdicts").explanation[0].isascii()


@pytest.mark.parametrize("is_card", [True, False])
def test_only_past_races_without_a_winner_are_remarked_on(built, tmp_path, is_card):
    results = built.world.results
    entries = results[(results.status == "entered") == is_card][["race_id", "race_date", "horse_no"]]
    entries.head(50).to_csv(path := tmp_path / "card.csv", index=False)
    with writing(Project(tmp_path).config.database, wait_seconds=0) as db:
        said = "\n".join(import_files(db, "results", [path]))
    assert ("--columns" in said) != is_card


def test_a_card_that_waits_is_no_warning(built, tmp_path):
    made = built.world
    ids = made.results.race_id[made.results.status == "entered"].unique()
    predictions, odds = (
        made.predictions[~made.predictions.race_id.isin(ids[:6])],
        made.odds[~made.odds.race_id.isin(ids)],
    )
    text = Project(tmp_path).load(made.results, predictions, odds).run().summary.text
    assert "No predictions yet for 6 of 36 races" in text and "No odds yet for 30 of 36 races" in text
    assert "No bet" not in text and "Attention" not in text and "have no odds" not in text


def test_check_lists_a_model_that_was_imported_by_hand(built):
    held = built.world.predictions
    line = f"Model sharp: {len(held):,} predictions for {held.race_id.nunique():,} races from"
    assert any(each.startswith(line) for each in check_sources(built.config).lines)
