"""Out-of-sample predictions for past years: each year is predicted by a model trained on the years before it.

    python walk_forward_lightgbm.py features.parquet predictions.parquet
    calib import predictions predictions.parquet --model lgbm

features.parquet has a row per starter: race_id, race_date, horse_no, won (1 or 0; empty before the race), and
numeric features. Every other column is used as a feature, so each must have been known before the race.
"""

import sys

import lightgbm
import pandas as pd

KEYS = ["race_id", "horse_no"]
PARAMETERS = {"objective": "binary", "learning_rate": 0.05, "num_leaves": 15, "min_data_in_leaf": 100, "verbose": -1}
ROUNDS = 200


def walk_forward(starters: pd.DataFrame) -> pd.DataFrame:
    features = starters.drop(columns=[*KEYS, "race_date", "won"])
    year = pd.to_datetime(starters["race_date"]).dt.year
    predictions = []
    for this_year in sorted(year.unique())[1:]:  # The first year can only be trained on.
        past, now = (year < this_year) & starters["won"].notna(), year == this_year
        model = lightgbm.train(PARAMETERS, lightgbm.Dataset(features[past], starters["won"][past].astype(int)), ROUNDS)
        predictions.append(starters.loc[now, KEYS].assign(value=model.predict(features[now])))
    if not predictions:
        raise ValueError("The races must span at least two calendar years.")
    return pd.concat(predictions)


if __name__ == "__main__":
    source, target = sys.argv[1:]
    walk_forward(pd.read_parquet(source)).to_parquet(target, index=False)
