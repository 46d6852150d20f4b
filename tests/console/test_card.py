"""What the open card holds, and why it may have no tickets."""

from datetime import date, datetime, timedelta

import pandas as pd
import pytest

from calib.console.words import Words
from calib.flows import tasks
from calib.messages.names import Race
from calib.pipeline.card import Bet, Card, read_card
from calib.warehouse.publication import reading
from tests.project import Project

DAY = date.today() + timedelta(days=3)
YMD, YEAR = f"{DAY:%Y%m%d}", DAY.year


def card_of(project):
    with reading(project.config.database) as db:
        return read_card(db, project.config)


def new_race(project, race_id="late_R3"):
    """Another open race on the card's day: its entries, predictions and odds."""
    made, first = project.world, card_of(project).races[0].race_id
    return [
        frame[frame.race_id == first].assign(race_id=race_id) for frame in (made.results, made.predictions, made.odds)
    ]


def test_the_tickets_are_the_views_with_names_and_the_time_of_their_prices(built):
    card, tickets = card_of(built), built.query("from tickets")
    assert card.state == "tickets" and not card.gaps and not card.say_state() and len(tickets) > 3
    assert [(t.race.race_id, t.bet_type, t.selection, t.amount) for t in card.tickets] == list(
        tickets[["race_id", "bet_type", "selection", "amount"]].itertuples(index=False, name=None)
    )
    names = built.world.results.set_index(["race_id", "horse_no"]).horse_name
    seen = built.world.odds.groupby("race_id").observed_at.max()
    for ticket in card.tickets:
        assert ticket.horse_names == (names[ticket.race.race_id, int(ticket.selection)],)
        assert ticket.odds_observed_at == seen[ticket.race.race_id]
    assert [day.total for day in card.days] == [tickets.amount.sum()]


def test_a_race_waits_for_predictions_then_for_a_run_then_for_odds(built, project):
    entries, predictions, _ = new_race(built)
    steps = [
        (lambda: project.load(entries), "no_predictions"),
        (lambda: project.load(predictions=predictions), "outdated"),
        (project.run, "no_odds"),
    ]
    for step, gap in steps:
        card = card_of(step())
        assert card.state == "tickets"
        assert {code: [race.race_id for race in races] for code, races in card.gaps.items()} == {gap: ["late_R3"]}
    assert card.say_gaps("ja")[0].startswith(f"{len(card.races)}レース中1レースはオッズがまだありません")


def test_new_odds_withhold_every_ticket_and_new_settings_too(built, project):
    odds = built.world.odds[built.world.odds.race_id.isin([race.race_id for race in card_of(built).races])]
    card = card_of(project.load(odds=odds.assign(observed_at=odds.observed_at - timedelta(minutes=1))))
    assert (card.state, card.tickets, card.say_gaps()) == ("outdated", [], [])
    card = card_of(built.copy_to(project.folder / "other", betting=built.settings["betting"] | {"bankroll": 5000}))
    assert (card.state, card.tickets) == ("settings", [])


def test_an_edge_on_final_odds_alone_is_told_to_bring_earlier_prices(built, tmp_path):
    made, races = built.world, [race.race_id for race in card_of(built).races]
    project = Project(tmp_path, **built.settings)
    card = card_of(project.load(made.results, made.predictions, made.odds[made.odds.race_id.isin(races)]).run())
    assert card.state == "few_early_prices" and card.verdict["allows_stake"]
    assert card.verdict["explanation"].endswith("need some past odds from before the post.")


def test_tickets_are_withheld_while_imports_lie_unmerged(project):
    database = project.config.database
    (aside := database.with_stem(f"{database.stem}.unmerged-1")).touch()
    assert (card_of(project).state, card_of(project).tickets) == ("unmerged", [])
    aside.unlink()
    assert card_of(project).state == "tickets"


def test_a_run_that_changes_the_tickets_rewrites_the_report(project, monkeypatch):
    written = []
    monkeypatch.setattr(tasks, "write_report", written.append)
    project.config.report_path().touch()
    assert project.run(race_day=True) and not written
    project.configure(betting=project.settings["betting"] | {"bankroll": 500_000}).run(race_day=True)
    assert len(written) == 1


def test_a_time_ahead_of_the_clock_is_not_called_fresh(built):
    words = Words.of(built.config)
    assert "future" in words.when(words.now + timedelta(hours=29)) and "0 min ago" in words.when(words.now)


def test_every_form_of_id_gives_its_race_number(tmp_path):
    cases = {
        f"{YMD}05010211": (None, "東京 11R"),
        f"{YEAR}06010209": (None, "中山 9R"),
        f"09{YEAR % 100}1a03": (None, "阪神 3R"),
        f"{YMD}-08-12": ("京都競馬場", "京都 12R"),
        f"{YMD}44150307": (None, "大井 7R"),
        f"{YEAR}45{DAY:%m%d}10": (None, "川崎 10R"),
        f"{DAY} 小倉1R": (None, "小倉 1R"),
        f"{YMD}-ST-04": ("Sha Tin", "Sha Tin 4R"),
        f"{YMD} Flemington8R": ("Flemington", "Flemington 8R"),
        f"{YMD}_ascot_3_40": ("Ascot", f"{YMD}_ascot_3_40"),
        f"york_{DAY}": ("York", f"york_{DAY}"),
        "840211": ("Ayr", "840211"),
    }
    project = Project(tmp_path)
    entries = pd.DataFrame({"race_id": list(cases), "venue": [venue for venue, _ in cases.values()]})
    project.load(entries.assign(race_date=DAY, post_time="15:40").merge(pd.Series([1, 2], name="horse_no"), "cross"))
    card = card_of(project)
    assert {race.race_id: race.name("ja") for race in card.races} == {key: name for key, (_, name) in cases.items()}
    assert card.state == "no_predictions"


@pytest.mark.parametrize(("language", "label"), [("ja", "東京 11R 15:40"), ("en", "Tokyo 11R 15:40")])
def test_a_races_label(language, label):
    assert Race("r", date(2026, 5, 31), "tokyo", 11, datetime(2026, 5, 31, 15, 40)).label(language) == label


def test_each_day_has_its_total_and_a_race_is_dated_only_on_a_card_of_several_days():
    saturday, sunday = (Race(f"r{day}", date(2026, 5, day), "tokyo", 11, None) for day in (30, 31))
    tickets = [
        Bet(race, "m", "win", horse, ("",), amount, 0.1, 5, 1.2, 1.1, 1.3, None)
        for race, horse, amount in [(saturday, "1", 100), (saturday, "2", 700), (sunday, "1", 300)]
    ]
    card = Card("tickets", None, [saturday, sunday], tickets=tickets)
    assert [(day.race_date.day, day.total) for day in card.days] == [(30, 800), (31, 300)]
    assert (card.label(sunday), Card("no_odds", None, [sunday]).label(sunday)) == ("05/31 Tokyo 11R", "Tokyo 11R")
