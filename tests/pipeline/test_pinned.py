"""No published number may move by accident.

The other tests say what is right. This one holds every numeric column, for one history with a little of everything,
to what the code gave when `pinned.json` was written. After a change that is meant to move them, write it again with
`python -m tests.pipeline.test_pinned`, and read the difference.
"""

import json
import tempfile
from datetime import datetime, time
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest

from calib.demo.world import make_exotics
from tests.project import PAST, Project, world

PINNED = Path(__file__).with_name("pinned.json")
TABLES = ("calibrated", "race_gains", "daily_verdicts", "verdicts", "returns", "forward_record", "state_offers")
TABLES += ("exotic_bets", "bet_verdicts", "bet_metrics", "ticket_history", "forward_bets")


def published(folder):
    made = world(1400, models=["sharp"], edge=0.7)
    results, odds, whole = made.results, made.odds, made.predictions
    number = pd.Series(range(results.race_id.nunique()), results.race_id.unique())
    of_result, of_price, of_prediction = (rows.race_id.map(number) for rows in (results, odds, whole))
    results["place_odds_low"] = (0.7 + results.win_odds**0.7 / 3).clip(1).where(of_result % 3 > 0)
    results["place_odds_high"] = 1.5 * results.place_odds_low
    results.loc[(of_result % 50 == 1) & (results.finish_pos == 7), "status"] = "scratched"  # After being priced.
    results.loc[of_result % 97 == 0, "win_odds"] *= 1.3  # Too kind to be whole.
    results.loc[of_result % 41 == 0, "win_odds"] = np.nan
    results.loc[of_result % 13 == 0, "place_payout"] = np.nan
    results.loc[of_result % 17 == 0, "win_payout"] = np.nan
    results.loc[(of_result % 19 == 1) & (results.finish_pos > 1), "finish_pos"] = pd.NA
    results.loc[of_result % 23 == 0, "post_time"] = pd.NaT
    odds.loc[of_price % 4 == 0, "place_odds_high"] = np.nan
    odds.loc[(of_price % 7 == 0) & (odds.horse_no > 5), "place_odds_high"] *= 2
    odds.loc[(of_price % 31 == 0) & (odds.horse_no == 1), "place_odds_low"] = np.nan
    is_latest = odds.observed_at == odds.groupby("race_id").observed_at.transform("max")
    odds = odds[(of_price % 5 > 0) & ~(is_latest & (of_price % 6 == 0))]

    # This one skips its outsiders, and is verified in four races of five.
    picks = whole[whole.value > 0.03].merge(results[["race_id", "horse_no", "post_time"]]).assign(model="picks")
    picks["predicted_at"] = picks.pop("post_time").where(picks.race_id.map(number) % 5 != 1)
    skips = whole[(of_prediction % 9 > 0) | (whole.horse_no > 2)]
    # This one is retrained half way. The first stops working near the end.
    retrained = whole.assign(model="retrained", value=whole.value.where(of_prediction < 610, whole.value**2.2))
    is_broken = skips.race_id.map(number).between(1290, 1360)
    skips = skips.assign(value=skips.value.mask(is_broken, skips.value.sample(frac=1, random_state=0).to_numpy()))
    vouched = {name: {"out_of_sample": True} for name in ("sharp", "retrained")}
    project = Project(folder, models=vouched, betting={"commission": 0.02, "max_daily_share": 0.5, "bankroll": 1e6})

    # The last two race days are published as cards, and then settled.
    day = sorted(results.race_date.unique())[-3]
    cards = results.loc[results.race_date >= day, ["race_id", "race_date", "post_time", "horse_no"]]
    with patch("calib.clock.now", return_value=PAST):
        project.load(pd.concat([results[results.race_date < day], cards]), pd.concat([skips, picks, retrained]), odds)
        project.load(**make_exotics(world(1400, edge=0.7), {"wide": 500, "trio": 60}))
    with patch("calib.clock.now", return_value=datetime.combine(day, time(11))):
        project.run()
    with patch("calib.clock.now", return_value=PAST):
        project.load(results).run()

    figures = {}
    for table in TABLES:
        for model, rows in project.query(f"from {table}").groupby("model"):
            for name, values in rows.select_dtypes(["number", "bool", "boolean"]).astype(float).items():
                figures[f"{table} {model} {name}"] = f"{values.count()} {values.sum():.9g} {(values**2).sum():.9g}"
    notes = project.query("select unnest(string_split(note_codes, ' ')) as code from calibrated").code.value_counts()
    return figures | {f"note {code}": str(n) for code, n in sorted(notes.items())}


def test_the_published_numbers_have_not_moved(tmp_path):
    found, pinned = published(tmp_path), json.loads(PINNED.read_text(encoding="utf-8"))
    assert found.keys() == pinned.keys()
    for name, text in pinned.items():
        assert list(map(float, found[name].split())) == pytest.approx(list(map(float, text.split())), rel=1e-6), name


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        PINNED.write_text(json.dumps(published(Path(scratch)), indent=0) + "\n", encoding="utf-8")
