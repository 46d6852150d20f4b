"""The verdict's rules, on evidence small enough to judge by hand."""

from datetime import date, timedelta
from functools import partial

import numpy as np
import pytest

from calib.config.settings import Config
from calib.pipeline.steps.verdicts import judge, judge_days
from calib.pipeline.verdict_words import vouching_line

CONFIG = Config.model_validate({"database": "unused.duckdb"})
FIRST, NO_CHANGE = date(2024, 1, 1), date(1970, 1, 1)


def day(n=400, gain=0.05, spread=0.2, *, verified=True, is_final=False, version=NO_CHANGE, **bets):
    """`n` races whose gains are `gain` ± `spread`. Bets are (count, winners, promise), one to a race, at odds of 4."""
    gains = gain + spread * np.resize([1, -1], n)
    races = {"gain": gains * verified, "claimed_gain": gains, "is_verified": verified, "is_at_final_odds": is_final}
    return races, version, {"ev_live": (400, 130, 1.2)} | bets


@pytest.fixture
def judged(tables):
    def judged(*days, changed_on=None):
        insert = partial(tables.put, model="m", market="jra")
        insert("models", [{"kind": "win", "races_needed": 0, "settings_digest": ""}])
        if changed_on:
            insert("state_periods", [{"first_day": changed_on, "changed_on": changed_on, "change": "level"}])
        for number, (races, version, bets) in enumerate(days):
            dated = {"race_date": FIRST + timedelta(number)}
            insert("state_days", [dated | {"version": version, "leak_excess": [0.0]}])
            insert("race_gains", races | dated | {"race_id": "r", "random_log_loss": 2.5})
            for name, (n, hits, promise) in bets.items():
                record = "forward" if name.startswith("forward_") else "backtest"
                sums = {"bets": n, "hits": hits, "total_promised": n * promise, "total_returned": 4 * hits}
                sums |= {"total_odds": 4 * n, "bets_squared": n, "returned_squared": 16 * hits}
                keys = {"record": record, "ev_column": name.removeprefix("forward_"), "threshold": 1 if n else 2}
                keys["bet_type"] = "place" if name.endswith("place") else "win"
                insert("daily_bet_returns", [dated | keys | sums | {"bets_by_returned": 4 * hits}])
        judge_days(tables, "m", date.min)
        judge(tables, CONFIG)
        verdicts, daily = (tables.connection.sql(f"from {name}").df() for name in ("verdicts", "daily_verdicts"))
        return verdicts.iloc[0], daily.sort_values("race_date")

    return judged


NO_BETS = (0, 0, 0)
QUIET = {"ev_live": NO_BETS}
CASES = {
    "99 races": ([day(99, 0.1)], "too few races", "too_few"),
    "100 races": ([day(100, 0.1)], "edge", "profit"),
    # 400 races of ± 0.2 have a margin of 0.0196.
    "a gain just inside its margin": ([day(gain=0.0195)], "no edge", "adds_nothing"),
    "a gain just outside it": ([day(gain=0.0197)], "edge", "profit"),
    "a sure gain that totals under 3": ([day(gain=0.0074, spread=0)], "no edge", "adds_nothing"),
    "a sure gain that totals over 3": ([day(gain=0.0076, spread=0)], "edge", "profit"),
    "a sure gain too small to matter": ([day(8000, 0.00049, 0)], "no edge", "adds_nothing"),
    "a sure gain just large enough": ([day(8000, 0.00051, 0)], "edge", "profit"),
    "no bets": ([day(**QUIET)], "no edge", "no_bets"),
    "a profit within chance": ([day(ev_live=(400, 116, 1.2))], "unproven", "luck"),
    "a profit beyond chance": ([day(ev_live=(400, 118, 1.2))], "edge", "profit"),
    "a clear profit on 199 bets": ([day(ev_live=(199, 80, 1.2))], "unproven", "luck"),
    "a clear profit on 200 bets": ([day(ev_live=(200, 80, 1.2))], "edge", "profit"),
    "a clear profit that is short of its promise": ([day(ev_live=(400, 130, 2))], "edge", "profit"),
    "short within chance": ([day(ev_live=(400, 102, 1.2))], "unproven", "luck"),
    "clearly short": ([day(ev_live=(400, 100, 1.2))], "no edge", "short"),
    "a profit at final odds only": ([day(**QUIET, ev=(400, 200, 1.2))], "no edge", "no_bets"),
    "an unverified gain": ([day(verified=False)], "unverified", "unverified"),
    "no gain, even unverified": ([day(gain=0, verified=False)], "no edge", "adds_nothing"),
    "too few verified races to tell": ([day(verified=False), day(50)], "unverified", "unverified"),
    "enough verified races": ([day(verified=False), day()], "edge", "profit"),
    "verified races that show nothing": ([day(4000, verified=False), day(600, 0)], "no edge", "faded"),
    "a gain that has faded": ([day(4000), day(600, 0, **QUIET)], "no edge", "faded"),
    "a lull within chance": ([day(4000), day(600, 0.01, **QUIET)], "edge", "profit"),
    "a smaller gain that is still clear": ([day(4000), day(600, 0.01, 0.05, **QUIET)], "edge", "profit"),
    "a lull that is no longer recent": ([day(4000), day(600, 0), day(600)], "edge", "profit"),
    "recent bets that clearly lost": (
        [day(ev_live=(4000, 1400, 1.2)), day(600, ev_live=(400, 80, 1.2))],
        "no edge",
        "lost_lately",
    ),
    "recent bets that lost within chance": (
        [day(ev_live=(4000, 1400, 1.2)), day(600, ev_live=(400, 90, 1.2))],
        "edge",
        "profit",
    ),
    "a forward record that fell short long ago": (
        [day(forward_ev=(400, 90, 1.2)), day(600), day(600)],
        "no edge",
        "short_forward",
    ),
    "a lull of 599 races, with a good day before": ([day(4000), day(599, 0, **QUIET)], "edge", "profit"),
    "a recent gain just under half": ([day(40000), day(600, 0.008, **QUIET)], "no edge", "faded"),
    "bets that lost long ago": ([day(ev_live=(400, 60, 1.2)), day(600, ev_live=(4000, 1400, 1.2))], "edge", "profit"),
    "place bets that fell short": ([day(ev_place=(400, 60, 1.2), forward_ev_place=(400, 60, 1.2))], "edge", "profit"),
    "a forward record that fell short": ([day(forward_ev=(400, 90, 1.2))], "no edge", "short_forward"),
    "a forward record within chance": ([day(forward_ev=(400, 110, 1.2))], "edge", "profit"),
}


@pytest.mark.parametrize("case", CASES)
def test_the_verdict(judged, case):
    days, verdict, reason = CASES[case]
    found, _ = judged(*days)
    assert (found.verdict, found.reason) == (verdict, reason)
    assert found.allows_stake == (verdict in ("edge", "unproven")) == ("Stakes are allowed" in found.explanation)


def test_the_figures(judged):
    found, _ = judged(day(ev_live=(400, 100, 1.1)))
    # A return of 1 with a variance of 3: the spread is 1.96² (1200 + 16) / 404 / 400 = 0.028907.
    expected = {"gain": 0.05, "gain_low": 0.0304, "gain_high": 0.0696, "delta_r2": 0.02, "n_races": 400, "bets": 400}
    expected |= {"promised": 1.1, "returned": 1, "returned_low": 0.84382, "returned_high": 1.18509}
    assert found[list(expected)].to_dict() == pytest.approx(expected, abs=1e-5)


def test_verified_races_alone_give_the_figures_once_they_show_a_gain(judged):
    assert judged(day(gain=0.3, verified=False), day())[0][["gain", "n_races", "n_verified"]].tolist() == pytest.approx(
        [0.05, 400, 400]
    )


def test_each_day_is_judged_on_what_was_known_by_then(judged):
    _, daily = judged(day(60, 0.1, **QUIET), day(60, 0.1, ev_live=(10, 3, 1.2)), day())
    assert daily.verdict.tolist() == ["too few races", "unproven", "edge"]


def test_a_changed_model_is_judged_from_its_change(judged):
    change = FIRST + timedelta(1)
    found, daily = judged(day(4000), day(gain=0, version=change, **QUIET), changed_on=change)
    assert daily.verdict.tolist() == ["edge", "no edge"]
    assert (found.n_races, found.bets, found.since.date()) == (400, 0, change)


def test_nothing_of_an_earlier_version_counts_for_or_against_a_later_one(judged):
    change, bad = FIRST + timedelta(1), dict.fromkeys(("ev_live", "ev_place", "forward_ev"), (400, 20, 1.2))
    _, daily = judged(day(100, -0.1, **bad), day(version=change), changed_on=change)
    assert daily[["verdict", "n_races", "bets", "allows_place_stake"]].values.tolist()[1] == ["edge", 400, 400, True]


def test_a_change_that_the_last_results_showed_ends_the_verdict_at_once(judged):
    assert judged(day(4000), changed_on=FIRST)[0].verdict == "too few races"


@pytest.mark.parametrize("record", ["ev_place", "forward_ev_place"])
@pytest.mark.parametrize(("hits", "is_allowed"), [(90, False), (110, True)])
def test_place_bets_that_fall_short_lose_only_their_own_stakes(judged, record, hits, is_allowed):
    _, daily = judged(day(**{record: (400, hits, 1.2)}))
    assert daily[["allows_stake", "allows_place_stake"]].values.tolist() == [[True, is_allowed]]


def test_no_place_stake_without_a_verdict_that_allows_one(judged):
    assert not judged(day(gain=0, ev_place=(400, 200, 1.2)))[1].allows_place_stake[0]


@pytest.mark.parametrize(("finals", "basis"), [([True], "final"), ([False], "pre_race"), ([True, False], "mixed")])
def test_it_says_which_prices_it_rests_on(judged, finals, basis):
    assert judged(*(day(is_final=is_final) for is_final in finals))[0].odds_basis == basis


def test_the_line_to_add_quotes_an_awkward_name():
    assert vouching_line(CONFIG, "v1: 予想") == '"v1: 予想": {out_of_sample: true}'


def test_a_later_day_with_bets_but_no_gains_does_not_reach_back(judged):
    assert judged(day(), day(0, ev_live=(4000, 0, 1.2)))[1].verdict.tolist() == ["edge", "no edge"]
