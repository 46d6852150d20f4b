"""Made-up CSV files for following docs/first-weekend.md. Their race day is tomorrow, and their model has a large edge.

uv run examples/sample_files.py FOLDER [--japanese]
"""

import argparse
from datetime import timedelta
from pathlib import Path

import pandas as pd

from calib import clock
from calib.demo.world import make_world

KEYS = ["date", "venue", "race_no", "horse_no"]
CARD = [*KEYS, "horse_name", "post_time"]
RESULTS = [*CARD, "finish_pos", "win_odds", "win_payout"]
PREDICTIONS = [*KEYS, "win_prob"]
ODDS = [*KEYS, "observed_at", "win_odds"]
JAPANESE_HEADERS = {
    "date": "日付", "venue": "場所", "race_no": "R", "horse_no": "馬番", "horse_name": "馬名", "post_time": "発走時刻",
    "finish_pos": "着順", "win_odds": "単勝オッズ", "win_payout": "単勝払戻", "win_prob": "予測勝率",
    "observed_at": "取得日時",
}  # fmt: skip
JAPANESE_WORDS = {
    "Tokyo": "東京", "Nakayama": "中山", "Hanshin": "阪神", "Amber ": "アンバー", "Brisk ": "ブリスク",
    "Cedar ": "シダー", "Dawn ": "ドーン", "Ember ": "エンバー", "Frost ": "フロスト", "Arrow": "アロー",
    "Comet": "コメット", "Echo": "エコー", "Gale": "ゲイル", "Spirit": "スピリット",
}  # fmt: skip


def sample_tables() -> dict[str, pd.DataFrame]:
    """By file name. The last settled day of a synthetic world is moved to tomorrow, so that it has results too."""
    now = clock.now("Asia/Tokyo").replace(second=0, microsecond=0)
    world = make_world(1008, now=now, edge=0.7)
    horses = world.results[world.results.status == "finished"].merge(world.predictions.query("model == 'sharp'"))
    day = horses.post_time.dt.normalize()
    is_card = day == day.max()
    horses = horses.assign(
        is_card=is_card,
        date=horses.race_date.mask(is_card, now.date() + timedelta(days=1)),
        venue=horses.venue.str.title(),
        race_no=horses.race_id.str[-2:].astype(int),
        post_time=horses.post_time.dt.strftime("%H:%M"),
        win_payout=horses.win_payout.astype("Int64"),
        win_prob=horses.value.round(4),
    )
    odds = horses.drop(columns="win_odds").merge(world.odds, on=["race_id", "horse_no"])
    latest = odds[odds.is_card].sort_values("observed_at").drop_duplicates(KEYS, keep="last").sort_index()
    return {
        "past_results": horses.loc[~is_card, RESULTS],
        "past_predictions": horses.loc[~is_card, PREDICTIONS],
        "past_odds": odds.loc[~odds.is_card, ODDS],
        "card": horses.loc[is_card, CARD],
        "predictions": horses.loc[is_card, PREDICTIONS],
        "odds": latest.assign(observed_at=now)[ODDS],
        "results": horses.loc[is_card, RESULTS],
    }


def write_samples(folder: Path, *, japanese: bool) -> None:
    """In Japanese, they are encoded as Excel would save them. No file is replaced."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, table in sample_tables().items():
        if japanese:
            table = table.replace(JAPANESE_WORDS, regex=True).rename(columns=JAPANESE_HEADERS)
        encoding = "cp932" if japanese else "utf-8"
        table.to_csv(folder / f"{name}.csv", mode="x", index=False, encoding=encoding, date_format="%Y-%m-%d %H:%M")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--japanese", action="store_true", help="Japanese headers and names, in cp932")
    options = parser.parse_args()
    write_samples(options.folder, japanese=options.japanese)
