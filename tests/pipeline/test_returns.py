"""From scored rows to returns and to the stakes that are published, each step on a few rows by hand."""

from datetime import date, timedelta

import pandas as pd
import pytest

DAY = date(2024, 6, 1)
SCOPE = {"model": "m", "from_date": DAY}
_ = float("nan")
ROW = {"race_no": 1, "race_id": "r", "race_date": DAY, "horse_no": 1, "p_win": 0.2, "p_place": 0.5, "win_odds": 6.0}
ROW |= dict.fromkeys(("ev_raw", "ev_model", "ev", "ev_live", "ev_place", "win_return", "place_return", "commission"), _)


def daily_returns(tables, scored=(), recorded=()):
    tables.put("scored_starters", [ROW | row for row in scored or [{}]])
    record = pd.DataFrame([ROW | {"model": "m"} | row for row in recorded or [{}]])
    settled = ["win_return", "place_return"]
    tables.put("staged_record", record.drop(columns=settled))
    tables.put("staged_starters", record[["race_no", "race_id", "race_date", "horse_no", *settled]])
    tables.put("staged_races", {"race_no": [1, 2]}, race_date=DAY, market="jra")
    tables.ask("create temp table scored_bets as select *, 1 as race_no from exotic_bets")
    tables.ask("create temp table staged_forward_bets as select *, 1 as race_no from forward_bets")
    tables.run("marts/daily_bet_returns", "marts/daily_returns", **SCOPE, thresholds=[1.0, 1.5], exotics=["trio"])
    rows = tables.ask("select * exclude (model, market, race_date) from daily_returns")
    return {row[:3]: pytest.approx(row[3:]) for row in rows}


def test_bets_are_summed_by_race_and_each_ev_column_by_itself(tables):
    first = {
        "ev_raw": 1.6,
        "ev_model": 1.5,
        "ev": 1.2,
        "ev_live": 1.1,
        "ev_place": 1.3,
        "win_return": 6,
        "place_return": 2,
    }
    scored = [
        first,
        {"ev": 1.1, "win_odds": 9, "win_return": 0, "ev_live": 1.0},
        {"ev": 1.3, "win_return": 0, "race_no": 2},
        {"ev": 2.0, "ev_place": 2.0},  # Not settled.
        first | {"p_win": _},
    ]
    # Bets, hits, promised, returned, odds; and by race bets², returned² and their product.
    assert daily_returns(tables, scored) == {
        ("backtest", "ev_raw", 1): (1, 1, 1.6, 6, 6, 1, 36, 6),
        ("backtest", "ev_raw", 1.5): (1, 1, 1.6, 6, 6, 1, 36, 6),
        ("backtest", "ev_model", 1): (1, 1, 1.5, 6, 6, 1, 36, 6),
        ("backtest", "ev", 1): (3, 1, 3.6, 6, 21, 5, 36, 12),
        ("backtest", "ev_live", 1): (1, 1, 1.1, 6, 6, 1, 36, 6),
        ("backtest", "ev_place", 1): (1, 1, 1.3, 2, 2.6, 1, 4, 2),
    }


def test_the_forward_record_is_settled_net_of_the_commission_of_its_day(tables):
    bet = {"ev": 1.2, "ev_place": 1.1, "win_return": 6, "place_return": 2}
    recorded = [
        bet | {"commission": 0.1},
        bet | {"race_no": 2, "race_id": "s"},
        bet | {"horse_no": 2, "commission": 0.1, "win_return": 0, "place_return": 0},
        bet | {"horse_no": 3, "model": "other"},
        bet | {"race_id": "t", "race_date": DAY - timedelta(1)},
    ]
    assert daily_returns(tables, recorded=recorded) == {
        ("forward", "ev", 1): (3, 2, 3.6, 11.5, 18, 5, 5.5**2 + 36, 17),
        ("forward", "ev_place", 1): (3, 2, 3.3, 3.9, 6.6, 5, 1.9**2 + 4, 5.8),
    }


@pytest.mark.parametrize(
    ("returned", "drawdown"), [([0, 6, 30], 14), ([30, 0, 6], 14), ([0, 30, 6], 10), ([12, 12, 12], 0)]
)
def test_returns_add_up_the_days(tables, returned, drawdown):
    days = {"race_date": [DAY + timedelta(n) for n in range(3)], "total_returned": returned}
    sums = {"bets": 10, "hits": 2, "total_promised": 11, "total_odds": 60}
    sums |= {"bets_squared": 20, "returned_squared": 100, "bets_by_returned": 25}
    tables.put(
        "daily_bet_returns", days, model="m", bet_type="win", record="backtest", ev_column="ev", threshold=1, **sums
    )
    tables.put("stale_sums", [{"model": "m"}])
    tables.run("marts/bet_returns", "marts/returns", z=1.96)
    # The scatter is 300 - 2 * 1.2 * 75 + 1.44 * 60 = 206.4, so the spread is 1.96² (206.4 + 36) / 42 / 30 = 0.73905.
    (found,) = tables.ask("select * exclude (model, market, record, ev_column, threshold) from returns")
    assert found == pytest.approx((30, 0.2, 1.1, 1.2, 0.55789, 2.58116, drawdown), abs=1e-4)


def published(tables, wanted, *, spent=(), verdicts=((True, True),), limit=0.2, versions=(0, 0)):
    """On one day, `wanted` is (race, win, place) and `spent` (race, both). `verdicts` are of earlier days."""
    days = [DAY + timedelta(n) for n in range(-len(verdicts), 1)]
    allowed = pd.DataFrame([*verdicts, (False, False)], columns=["allows_stake", "allows_place_stake"])
    counts = dict.fromkeys(("n_races", "n_verified", "bets"), 0) | {"adds_to_odds": True, "reason": "", "model": "m"}
    counts |= {"market": "jra"}
    since = [date(2000 + version, 1, 1) for version in [versions[0]] * len(verdicts) + [versions[1]]]
    tables.put("daily_verdicts", allowed, race_date=days, verdict=list(map(str, days)), version=since, **counts)
    columns = ["race_no", "win_offer", "place_offer"]
    others = pd.DataFrame({"race_no": [0], "amount": 1.0, "model": "other"})
    own = pd.DataFrame([*spent, (0, 0.0)], columns=["race_no", "amount"]).assign(model="m")
    tables.put("staged_spent", pd.concat([own, others]), race_date=DAY)
    rows = pd.DataFrame(wanted, columns=columns).assign(horse_no=range(len(wanted)))
    rows = rows.assign(member_p=0.1, member_logit=0, member_slope=1, version=DAY)
    tables.put("scored_starters", rows, saw_later_races=False, note="n", note_codes="c")
    tables.put("staged_races", {"race_no": range(5)}, race_id="r", race_date=DAY, market="jra")
    tables.put("staged_books", [{"race_id": "r", "seen_at": pd.Timestamp(DAY)}])
    tables.ask("create temp table scored_bets as select *, 1 as race_no, 1 as code, 0.0 as offer from exotic_bets")
    tables.run("intermediate/morning_verdicts", **SCOPE)
    allowed_bets = tables.table("queries/run/allowed_bets")  # Each offer stands for its own Kelly stake here.
    tables.connection.register("new_stakes", allowed_bets.rename_columns(["race_no", "bet_type", "code", "stake"]))
    steps = "intermediate/granted_stakes", "marts/calibrated"
    tables.run(*steps, **SCOPE, max_daily_share=limit, limit_note="cut")
    return [each for row in tables.ask("select stake, stake_place from calibrated order by horse_no") for each in row]


WANTED = [(1, 0.1, 0.05), (2, 0.04, _), (2, 0.02, 0.04), (3, 0, 0.1)]
STAKES = {
    "within the limit": ({"limit": 0.4}, [0.1, 0.05, 0.04, None, 0.02, 0.04, 0, 0.1]),
    "the race that reaches it is scaled": ({}, [0.1, 0.05, 0.02, None, 0.01, 0.02, 0, 0]),
    "place bets that are barred use none of it": ({"verdicts": [(True, False)]}, [0.1, 0, 0.04, None, 0.02, 0, 0, 0]),
    "only the last close counts": ({"verdicts": [(True, True), (False, False)]}, [0, 0, 0, None, 0, 0, 0, 0]),
    "a new version starts with no verdict": ({"versions": (0, 1)}, [0, 0, 0, None, 0, 0, 0, 0]),
    "more was published": ({"spent": [(1, 0.175)]}, [0.1, 0.05, 0.01, None, 0.005, 0.01, 0, 0]),
    "less was published": ({"spent": [(1, 0.01)]}, [0.1, 0.05, 0.02, None, 0.01, 0.02, 0, 0]),
    "a race that has no stake now was bet": ({"spent": [(4, 0.125)]}, [0.05, 0.025, 0, None, 0, 0, 0, 0]),
    "a later race keeps what it was given": ({"spent": [(3, 0.05)]}, [0.1, 0.05, 0, None, 0, 0, 0, 0.05]),
    "the limit was lowered since": ({"spent": [(1, 0.15), (2, 0.1)]}, [0.1, 0.05, 0.02, None, 0.01, 0.02, 0, 0]),
}


@pytest.mark.parametrize("case", STAKES)
def test_the_stakes_that_are_published(tables, case):
    facts, expected = STAKES[case]
    assert published(tables, WANTED, **facts) == pytest.approx(expected, abs=1e-9)


def test_a_row_names_the_mornings_verdict_and_any_cut(tables):
    published(tables, WANTED)
    rows = tables.ask("select verdict, note, note_codes from calibrated order by horse_no")
    assert rows == [("2024-05-31", "n", "c")] + [("2024-05-31", "n; cut", "c daily_limit")] * 3
