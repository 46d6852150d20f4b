import tempfile

import numpy as np
import pandas as pd
import pytest

import calib
from calib.api import runs
from tests.project import Project, world

KEY = ["race_id", "horse_no"]


def wide(made):
    return made.results.join(made.predictions.pivot(index=KEY, columns="model", values="value"), on=KEY)


@pytest.fixture
def small():
    """Two races as a notebook has them."""
    return pd.DataFrame(
        {
            "race_id": [1, 1, 1, 2, 2, 2],
            "date": pd.to_datetime(["2024-06-01"] * 3 + ["2024-06-02"] * 3),
            "horse_no": [1, 2, 3] * 2,
            "p": [0.5, 0.3, 0.2, 0.1, 0.2, 0.7],
            "odds": [1.6, 2.7, 4.0, 8.0, 4.0, 1.1],
            "won": [1, 0, 0, np.nan, np.nan, np.nan],
        }
    )


def test_the_numbers_are_a_projects_and_only_a_vouched_model_is_staked(tmp_path):
    made = world(450, models=("sharp",), edge=0.9)
    settings = {"betting": {"kelly_fraction": 0.1}, "models": {"sharp": {"out_of_sample": True}}}
    project = Project(tmp_path, **settings).load(made.results, made.predictions, made.odds).run()
    frame = wide(made).sample(frac=1, random_state=0).assign(twin=lambda rows: rows.sharp)
    frame.index = frame.horse_no.to_numpy()

    out = calib.expected_values(frame, ["sharp", "twin"], snapshots=made.odds, **settings)

    assert out.index.equals(frame.index)
    expected = frame[KEY].merge(project.query("from calibrated"), how="left")
    numbers = out["sharp"].select_dtypes(float)
    assert {"p_win", "p_blend", "ev", "ev_low", "ev_high", "stake"} <= set(numbers)
    np.testing.assert_allclose(numbers, expected[numbers.columns], rtol=1e-9)
    assert out["sharp"].stake.max() > 0 == out["twin"].stake.max()
    assert out.attrs["verdicts"]["sharp"]["allows_stake"]
    assert out.attrs["verdicts"]["twin"]["verdict"] == "unverified"
    is_scratched = (frame.status == "scratched").to_numpy()
    assert is_scratched.any() and set(out["sharp"].note_codes[is_scratched]) == {"scratched"}


def test_a_notebooks_frame_is_read_and_left_as_it_was(small):
    frame = small.rename(columns={"race_id": "レースID", "horse_no": "馬番", "odds": "単勝", "won": "y", "p": "win"})
    frame = frame.astype({"date": "category", "馬番": "category"}).set_index(["レースID", "馬番"])
    frame = frame.assign(rank=[3, 2, 1, 3, 2, 1], features=[{"a": 1}, [2], "x", None, 1, 2.5])
    frame[0] = 1
    before = frame.copy()

    out = calib.expected_values(frame, "win", columns={"won": "y"})

    pd.testing.assert_frame_equal(frame, before)
    assert out.index.equals(frame.index)
    assert out.p_raw.tolist() == small.p.tolist() and out.win_odds.tolist() == small.odds.tolist()
    assert out.won.tolist() == [True, False, False, pd.NA, pd.NA, pd.NA]
    assert out.odds_basis.tolist() == ["final"] * 3 + ["pre_race"] * 3
    assert "y as won" in out.attrs["summary"]


def test_results_under_an_unknown_name_are_warned_of_and_a_horse_without_a_value_keeps_its_row(small):
    frame = small.rename(columns={"won": "target"}).assign(p=small.p.mask(small.index == 1))
    with pytest.warns(UserWarning, match=r"(?s)No results were found.*Columns left: .*target"):
        out = calib.expected_values(frame)
    np.testing.assert_array_equal(out.p_raw, frame.p)


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        ({"odds": [1.6, 2.7, "x", 8, 4, 1.1]}, {}, r'^frame: row 2: win_odds is "x".*iloc'),
        ({"p": [5, 3, 2, 1, 2, 7]}, {}, r'^frame: row 0: value is "5".*kind="score"'),
        ({"p": np.nan}, {"value": "p"}, "no row has a value for the model p"),
        ({"model": list("aaabbb")}, {}, "several models"),
        ({}, {"value": []}, "a column's name or a list"),
        ({}, {"value": "p", "models": {"q": {"trained_until": "2024-06-01"}}}, "names q, but the models are p"),
        ({}, {"models": ["p"]}, "settings by model"),
        ({}, {"betting": {"kelly": 1}}, "betting.kelly: unknown key"),
        ({}, {"kind": "rank"}, "kind: "),
        ({}, {"database": "mine.duckdb"}, "database is no setting for a frame"),
        ({}, {"columns": {"winner": "won"}}, "the fields are"),
        ({}, {"snapshots": "odds.csv"}, "snapshots must be a pandas DataFrame"),
    ],
)
def test_bad_input_is_refused(small, change, options, message):
    with pytest.raises(calib.CalibError, match=message):
        calib.expected_values(small.assign(**change), **options)


def test_a_fault_names_no_temporary_file_and_leaves_none(small, tmp_path, monkeypatch):
    def fail(config, options):
        raise calib.CalibError(f"The disk is full, so {config.database} was left as it was.")

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(runs, "run_tasks", fail)
    with pytest.raises(calib.CalibError, match="so the temporary database was left"):
        calib.expected_values(small)
    assert not list(tmp_path.iterdir())


def test_an_ensemble_can_be_asked_for_and_each_market_has_its_verdict():
    races = wide(world(72, models=("sharp", "overconfident")))
    races["market"] = np.where(races.venue == "tokyo", "east", "west")
    out = calib.expected_values(races, "all", ensembles={"all": ["sharp", "overconfident"]})
    assert out.note_codes.str.contains("no_member").any() and out.p_win.notna().any()
    assert {"all (east)", "all (west)", "sharp (east)"} <= out.attrs["verdicts"].keys()
