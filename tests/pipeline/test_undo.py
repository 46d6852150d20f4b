"""Whatever is imported, refused, undone and run, the tables are those of the imports that stand."""

import random
from datetime import timedelta

import numpy as np
import pandas as pd
import pytest

from calib.cli import inputs
from calib.errors import CalibError
from calib.sources.files.imports import import_files
from calib.sources.undo import undo_imports
from calib.warehouse.database import Database
from calib.warehouse.publication import writing
from calib.warehouse.schema import bring_up_to_date
from tests.project import Project, world

pytestmark = pytest.mark.slow

INPUTS = {
    "races": "*",
    "runners": "*",
    "odds": "* exclude (import_no)",
    "predictions": "* exclude (import_no)",
    "doubts": "*",
}
PUBLISHED = ["calibrated", "verdicts", "metrics", "left_out", "models"]
CARD = ["race_id", "race_date", "post_time", "horse_no", "horse_name"]


class Files:
    """Random files about the last races of a history: sound, partial, corrected, doubtful and impossible ones."""

    def __init__(self, history, folder, seed):
        self.rng, self.folder, self.made = random.Random(seed), folder, []
        settled = history.results[history.results.status != "entered"]
        self.races = list(settled.race_id.unique()[-3:])
        self.start = settled[settled.race_id.isin(self.races)].post_time.min() - timedelta(hours=1)
        self.frames = {what: frame.drop(columns="true_p", errors="ignore") for what, frame in vars(history).items()}

    def earlier(self):
        return {what: frame[~frame.race_id.isin(self.races)] for what, frame in self.frames.items()}

    def next(self):
        if self.made and self.rng.random() < 0.25:
            return self.rng.choice(self.made[-4:])
        what = self.rng.choice(list(self.frames))
        rows = self.frames[what]
        rows = rows[rows.race_id.isin(self.rng.sample(self.races, self.rng.randint(1, 3)))]
        rows = self.rng.choice(getattr(self, what)(rows))
        rows = self.rng.choice([rows, rows, rows[rows.horse_no > 1], rows[rows.horse_no <= 3]])
        if self.rng.random() < 0.2:
            rows = rows.assign(race_id=rows.race_id.str.replace(r"-(\d\d)-", r"\g<1>0101", regex=True))  # As JV keys.
        path = self.folder / f"{len(self.made)}.parquet"
        rows.to_parquet(path, index=False)
        self.made.append((what, path))
        return what, path

    def results(self, rows):
        return [
            rows,
            rows[CARD],
            rows[[*CARD, "win_odds"]].assign(win_odds=(rows.win_odds * 1.04).round(1)),
            rows[[*CARD, "finish_pos"]],
            rows[[*CARD, "win_payout", "place_payout"]],
            rows[CARD].assign(post_time=rows.post_time + timedelta(hours=1)),
            rows[CARD].assign(status=np.where(rows.horse_no == 2, "scratched", None)),
            rows.assign(win_payout=rows.win_payout * self.rng.choice([2, 10])),
            rows.assign(race_date=pd.Timestamp("2031-01-01"), post_time=pd.NaT),
        ]

    def predictions(self, rows):
        stamp = self.start + timedelta(hours=self.rng.choice([-2, -1, 9]))
        values = [rows.value, rows.value**2, rows.value.mask(rows.horse_no == 2)]
        return [rows.assign(value=value, **extra) for value in values for extra in ({}, {"predicted_at": stamp})]

    def odds(self, rows):
        return [
            rows,
            rows.drop(columns=["place_odds_low", "place_odds_high"]).assign(win_odds=rows.win_odds + 0.1),
            rows.assign(win_odds=15.0),
            rows.assign(win_odds=rows.win_odds.astype(str).mask(rows.horse_no == 3, "取消")),
            rows.assign(observed_at=rows.observed_at + timedelta(minutes=1)),
            rows.assign(win_odds=0.5),
        ]


def inputs_of(db):
    return {
        name: db.connection.sql(f"select {some} from {name} order by all").fetchall() for name, some in INPUTS.items()
    }


def play(files, set_clock, opening, *, steps, run=lambda: None):
    """Take random steps, and after each undo yield the imports that stand, with their times."""
    rng, now, standing = files.rng, files.start, {}
    for _ in range(steps):
        set_clock(now := now + timedelta(minutes=rng.choice([1, 30])))
        if standing and rng.random() < 0.3:
            number = rng.choice(list(standing))
            with opening() as db:
                undo_imports(db, [number], now)
            del standing[number]
            yield list(standing.values()), now
        elif rng.random() < 0.2:
            run()
        else:
            what, path = files.next()
            try:
                with opening() as db:
                    import_files(db, what, [path])
                    standing[db.connection.sql("select max(import_no) from imports").fetchall()[0][0]] = what, path, now
            except CalibError as refusal:
                assert f"{path.name}: row" in str(refusal)
    yield list(standing.values()), now


def replay(db, standing, set_clock, now):
    for what, path, time in standing:
        set_clock(time)
        import_files(db, what, [path])
    set_clock(now)


class Kept:
    """A database in memory that `with` leaves open."""

    def __init__(self):
        self.db = Database.open()
        bring_up_to_date(self.db)

    def __enter__(self):
        return self.db

    def __exit__(self, *_):
        pass


@pytest.mark.parametrize("seed", range(2))
def test_the_inputs_are_those_of_the_imports_that_stand(tmp_path, set_clock, seed):
    kept, files = Kept(), Files(world(12, models=["sharp"]), tmp_path, seed)
    *_, (standing, now) = play(files, set_clock, lambda: kept, steps=30)
    fresh = Kept().db
    replay(fresh, standing, set_clock, now)
    assert inputs_of(kept.db) == inputs_of(fresh) and len(standing) > 3


@pytest.mark.parametrize("seed", [3])
def test_so_are_the_published_tables_whatever_runs_came_between(tmp_path, set_clock, seed):
    files = Files(world(300, models=["sharp"]), tmp_path, seed)
    set_clock(files.start)
    project = Project(tmp_path / "used").load(**files.earlier())
    fresh = project.copy_to(tmp_path / "fresh")

    def run():
        project.run(race_day=files.rng.random() < 0.5)

    project.run()
    *_, (standing, now) = play(
        files, set_clock, lambda: writing(project.config.database, wait_seconds=0), steps=20, run=run
    )
    with writing(fresh.config.database, wait_seconds=0) as db:
        replay(db, standing, set_clock, now)
    project.run(), fresh.run()
    for table in [*INPUTS, *PUBLISHED]:
        query = f"select {INPUTS.get(table, '*')} from {table} order by all"
        pd.testing.assert_frame_equal(project.query(query), fresh.query(query), obj=table, rtol=1e-8)


def test_a_bad_odds_file_is_named_everywhere_and_one_command_takes_it_back(tmp_path, capsys):
    history = world(900, models=["sharp"], now=pd.Timestamp.now().to_pydatetime() + timedelta(days=2))
    project = Project(tmp_path).load(history.results, history.predictions, history.odds).run()
    before, bets = project.query("from calibrated order by all"), project.query("from upcoming_bets")
    history.odds.assign(win_odds=15.0).to_csv(tmp_path / "bad.csv", index=False)
    inputs.import_("odds", tmp_path / "bad.csv", config=project.config_file)
    inputs.check(config=project.config_file)
    said = capsys.readouterr().out
    assert said.count("horses have the same odds") == 2 and "Import 4 (" in said
    assert project.query("from upcoming_bets").empty and not bets.empty
    assert "horses have the same odds" in project.run().summary.text
    assert set(project.query("from calibrated where won is null").note_codes) == {"broken_book"}

    inputs.undo(4, config=project.config_file)
    assert set(project.query("from open_races_by_model").state) == {"outdated"}
    pd.testing.assert_frame_equal(project.run().query("from calibrated order by all"), before, rtol=1e-8)
    assert len(project.query("from upcoming_bets")) == len(bets) and project.query("from doubts").empty
