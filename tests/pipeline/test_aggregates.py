"""The SQL aggregates against pandas, SciPy and scikit-learn."""

import numpy as np
import pytest
from scipy.stats import binomtest, sem
from sklearn.metrics import brier_score_loss, log_loss, roc_auc_score

from tests.project import Project, world


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    history = world(1200, models=["sharp", "distorted"])
    history.predictions["value"] = history.predictions.value.round(2)  # Ties, and values on the edges of bins.
    return Project(tmp_path_factory.mktemp("sums")).load(history.results, history.predictions, history.odds).run()


@pytest.fixture(scope="module")
def rows(project):
    table = project.query(
        "from calibrated join races using (race_id, race_date) where model = 'sharp' and p_win > 0 and won is not null"
    )
    by_race = table.groupby("race_id").won
    return table.assign(
        won=table.won.astype(bool), wins=table.won / by_race.transform("sum"), field=by_race.transform("size")
    )


SEGMENTS = {
    "all": "won == won",
    "year=2024": "race_date.dt.year == 2024",
    "venue=tokyo": "venue == 'tokyo'",
    "surface=dirt": "surface == 'dirt'",
    "distance=1400-1799": "1400 <= distance_m < 1800",
    "field=9-12": "9 <= field <= 12",
    "odds=3-10": "3 <= win_odds < 10",
}


@pytest.mark.parametrize("probability", ["p_raw", "p_win"])
@pytest.mark.parametrize("segment", SEGMENTS)
def test_metrics(project, rows, probability, segment):
    is_top = rows[probability] == rows.groupby("race_id")[probability].transform("max")
    part = rows.assign(top=is_top / is_top.groupby(rows.race_id).transform("sum")).query(SEGMENTS[segment])
    p, won = part[probability], part.won
    expected = {
        "n_races": part.race_id.nunique(),
        "brier": brier_score_loss(won, p),
        "log_loss": log_loss(won, p.clip(1e-15)),
        "ece": (p - won).groupby(np.digitize(p, np.arange(1, 10) / 10)).sum().abs().sum() / len(p),
        "winner_log_loss": np.average(-np.log(p.clip(1e-15)), weights=part.wins),
        "top_pick_hit_rate": np.average(won, weights=part.top),
    }
    where = f"model = 'sharp' and probability = '{probability}' and segment = '{segment}'"
    (actual,) = project.query(f"from metrics where {where}").to_dict("records")
    assert {name: actual[name] for name in expected} == pytest.approx(expected)
    assert actual["auc"] == pytest.approx(roc_auc_score(won, p), abs=1e-6 if segment in ("all", "year=2024") else 2e-3)


@pytest.mark.parametrize("binning", ["uniform", "log_odds"])
@pytest.mark.parametrize(("probability", "outcome"), [("p_raw", "won"), ("p_blend", "won"), ("p_place", "placed")])
def test_reliability(project, rows, binning, probability, outcome):
    where = f"model = 'sharp' and probability = '{probability}' and segment = 'all' and binning = '{binning}'"
    bins, rows = project.query(f"from reliability where {where}"), rows.dropna(subset=probability)
    assert bins["count"].sum() == len(rows)
    for each in bins.to_dict("records"):
        part = rows[rows[probability].between(each["bin_low"], each["bin_high"], inclusive="left")]
        interval = binomtest(int(part[outcome].sum()), len(part)).proportion_ci(method="wilson")
        actual = [each[name] for name in ("count", "mean_pred", "actual_rate", "ci_low", "ci_high")]
        assert actual == pytest.approx([len(part), part[probability].mean(), part[outcome].mean(), *interval], abs=1e-4)


@pytest.mark.parametrize(
    ("column", "paid"), [("ev_raw", "win_return"), ("ev", "win_return"), ("ev_place", "place_return")]
)
def test_returns(project, rows, column, paid):
    bets = rows[rows[column] > 1]
    actual = project.query(f"from returns where model = 'sharp' and ev_column = '{column}' and threshold = 1").iloc[0]
    profit = np.append(0, (bets[paid] - 1).groupby(bets.race_date).sum().cumsum())
    assert actual[["bets", "hit_rate", "promised", "returned", "worst_drawdown"]].tolist() == pytest.approx(
        [
            len(bets),
            (bets[paid] > 0).mean(),
            bets[column].mean(),
            bets[paid].mean(),
            max(np.maximum.accumulate(profit) - profit),
        ]
    )
    races = bets.groupby("race_id")[paid].agg(["sum", "size"]).to_numpy()
    resampled = races[np.random.default_rng(0).integers(len(races), size=(2000, len(races)))].sum(axis=1)
    low, high = np.quantile(resampled[:, 0] / resampled[:, 1], [0.025, 0.975])
    assert [actual.returned_low, actual.returned_high] == pytest.approx([low, high], abs=0.15 * (high - low))


def test_the_gain_is_that_of_the_blend_over_the_unbiased_final_odds(tmp_path):
    history = world(900, models=["sharp", "distorted"], edge=0.7)
    project = Project(tmp_path).load(history.results, history.predictions).run()
    rows = project.query("from calibrated where model = 'sharp' and ev > 0 and won is not null")
    verdicts = project.query("from verdicts").set_index("model")
    wins = rows.won / rows.groupby("race_id").won.transform("sum")
    gains = (wins * np.log(rows.p_blend / rows.p_odds_only)).groupby(rows.race_id).sum().astype(float)
    random_loss = np.log(rows.groupby("race_id").size()).mean()
    low, high = gains.mean() + 1.96 * sem(gains, ddof=0) * np.array([-1, 1])
    shown = ["n_races", "gain", "gain_low", "gain_high", "delta_r2", "delta_r2_low", "delta_r2_high"]
    assert verdicts.loc["sharp", shown].tolist() == pytest.approx(
        [len(gains), gains.mean(), low, high, *np.array([gains.mean(), low, high]) / random_loss]
    )
    bets = rows[rows.ev_live > 1]
    assert verdicts.loc["sharp", ["bets", "promised", "returned"]].tolist() == pytest.approx(
        [len(bets), bets.ev_live.mean(), bets.win_return.mean()]
    )
    assert verdicts.adds_to_odds.to_dict() == {"distorted": False, "sharp": True}
    assert verdicts.odds_basis["sharp"] == "final" and "distorted: no edge" in project.summary.text


def test_only_a_model_with_an_edge_is_staked(project):
    stakes = project.query("from calibrated where stake > 0")
    assert set(stakes.model) == {"sharp"} and (stakes.ev_low > 1).all()
