"""Every audit passes sound rows, and refuses each fault that it is there for."""

from datetime import date

import pytest

from calib.errors import CalibError
from calib.pipeline.model_tables import audit
from calib.pipeline.staging import Staging
from calib.warehouse.database import Database, sql_names
from tests.project import Project, world

ONE_ROW = "where rowid = (select max(rowid) from calibrated where won)"
STAKED = "update calibrated set stake = 0.01, verdict = 'edge', ev_low = 1.1, ev = 1.2, ev_live = 1.2, ev_high = 1.3"
EXOTIC = """insert into exotic_bets by name select 'sharp' as model, 'r' as race_id,
    current_date as race_date, 'jra' as market, 'trio' as bet_type, '1-2-3' as selection,
    {p} as p, 2 as ev, 2 as ev_low, 2 as ev_high, 2 as ev_live, {stake} as stake"""
FAULTS = [
    ("stakes", EXOTIC.format(p=0.1, stake=0.01)),
    ("exotic_ranges", EXOTIC.format(p=1.1, stake=0)),
    ("no_later_races", "update fits set train_to = applies_from"),
    ("no_later_races", "delete from fits"),
    ("race_sums", f"update calibrated set p_win = p_win + 1e-6 {ONE_ROW}"),
    ("race_sums", f"update calibrated set p_blend = p_blend - 1e-6 {ONE_ROW}"),
    ("race_sums", f"update calibrated set p_place = p_place + 1e-3 {ONE_ROW}"),
    ("race_sums", f"update calibrated set p_win = 0.9; delete from calibrated {ONE_ROW}"),
    (
        "ranges",
        "update calibrated set p_win = won::integer where race_date = (select min(race_date) from races)",
    ),
    ("ranges", f"update calibrated set ev_low = ev * 1.001 {ONE_ROW}"),
    ("ranges", f"update calibrated set ev_high = ev * 0.999 {ONE_ROW}"),
    ("ranges", f"update calibrated set ev_high = 'inf' {ONE_ROW}"),
    ("ranges", f"update calibrated set stake = -0.01 {ONE_ROW}"),
    ("ranges", f"update calibrated set ev = null, note = null {ONE_ROW}"),
    ("ranges", f"update calibrated set fit_id = null {ONE_ROW}"),
    ("ranges", f"update calibrated set ev_place_low = ev_place * 1.001 {ONE_ROW}"),
    ("ranges", f"update calibrated set stake_place = -0.01 {ONE_ROW}"),
    ("stakes", f"{STAKED.replace('0.01', '0.21')} {ONE_ROW}"),
    ("stakes", f"{STAKED.replace('edge', 'unverified')} {ONE_ROW}"),
    ("stakes", f"{STAKED}, is_verified = false {ONE_ROW}"),
    ("stakes", f"{STAKED.replace('ev_low = 1.1', 'ev_low = 0.99')} {ONE_ROW}"),
    ("stakes", f"{STAKED}, stake_place = 0.01, ev_place_low = 0.1 {ONE_ROW}"),
    (
        "unique_keys",
        "insert into calibrated from calibrated where p_win is null limit 1",
    ),
]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    made = world(280, models=["sharp"])
    return Project(tmp_path_factory.mktemp("audits")).load(made.results, made.predictions, made.odds).run()


@pytest.mark.parametrize(("name", "fault"), FAULTS)
def test_a_fault_is_refused(project, name, fault):
    with Database.open(project.config.database) as db:
        db.connection.begin()  # Never committed.
        Staging(db, project.config).reach_back(date.min)
        if name == "stakes":
            db.connection.execute(f"{STAKED} {ONE_ROW}")
        audit(db, project.config, "sharp", date.min)
        if name == "unique_keys":  # A second row would break its race's sum first.
            db.connection.execute("update calibrated set p_win = null, p_place = null where ev is null")
        db.connection.execute(fault)
        with pytest.raises(CalibError, match=f"audits/{name}"):
            audit(db, project.config, "sharp", date.min)


def test_every_audit_has_a_failing_case():
    assert {f"audits/{name}" for name, _ in FAULTS} == set(sql_names("audits"))
