import subprocess
import sys

import pytest

from calib.sources.pull import pull_sources

pytestmark = pytest.mark.slow

HEADER = "race_id,horse_no,value\n"


def write(path, text):
    path.write_text(text, encoding="utf-8")


def test_only_changed_files_are_read(db, select, configure, tmp_path):
    config = configure(predictions=[{"path": "*.csv", "model": "m"}])
    write(tmp_path / "1.csv", HEADER + "a,1,0.1\n")
    write(tmp_path / "~$1.csv", "locked")
    pull_sources(db, config)
    assert pull_sources(db, config).lines == []
    write(tmp_path / "2.csv", HEADER + "b,1,0.2\nb,2,0.3\n")
    assert pull_sources(db, config).lines[0].startswith("m: 2 predictions")
    assert pull_sources(db, config, full=True).lines == []
    assert select("select count(*) from predictions") == [(3,)]


def test_a_changed_setting_reads_the_files_again(db, select, configure, tmp_path):
    write(tmp_path / "p.csv", "race_id,horse_no,x,y\nr,1,0.1,0.2\n")
    for column, value in (("x", 0.1), ("y", 0.2), ("x", 0.1)):
        pull_sources(db, configure(predictions=[{"path": "p.csv", "columns": {"value": column}}]))
        assert select("select value from predictions") == [(value,)]


def test_several_models_in_one_file(db, select, configure, tmp_path):
    write(tmp_path / "p.csv", "race_id,horse_no,x,y,model\nr,1,0.1,0.2,v3\n")
    pull_sources(db, configure(predictions=[{"path": "p.csv", "models": {"a": "x", "b": "y"}}]))
    assert select("select model, value from predictions order by model") == [("a", 0.1), ("b", 0.2)]


def test_a_bad_source_holds_back_only_itself(db, select, configure, tmp_path):
    write(tmp_path / "bad.csv", HEADER + "r,1,0.1\nr,2,7\n")
    write(tmp_path / "good.csv", HEADER + "r,1,0.1\n")
    sources = [{"path": f"{name}.csv", "model": name} for name in ("bad", "absent", "good")]
    config = configure(
        predictions=[*sources, {"query": "select nothing"}, {"query": "delete from races", "model": "w"}]
    )
    for _ in range(2):
        failed = pull_sources(db, config).failed_models
        assert list(failed) == ["bad", "absent", "sources.predictions.3", "w"]
        assert "bad.csv: row 3" in failed["bad"]
    assert select("select model from predictions") == [("good",)]


def test_a_query_on_the_database_itself(db, select, configure):
    db.connection.execute("create table mine as select 202506050811 as race_id, 4 as umaban, 1.5 as score")
    pull_sources(db, configure(predictions=[{"query": "from mine", "model": "m"}]))
    assert select("select race_id, horse_no, kind, value from predictions") == [("202506050811", 4, "score", 1.5)]


@pytest.mark.parametrize("engine", ["postgres", "mariadb", "sqlite"])
def test_a_query_on_a_source_database_which_is_only_read(engine, request, db, select, configure):
    server = request.getfixturevalue(engine)
    url = server.url(server.create({"MINE": [{"race_id": "r", "horse_no": 4, "p": 0.25}]}))
    queries = {
        "m": "select race_id, horse_no, cast(p as decimal(6, 3)) as p from MINE where race_id like 'r%';",
        "writer": "delete from MINE returning race_id, horse_no, p",
        "typo": "select * from mien",
    }
    sources = [{"url": url, "query": query, "model": model} for model, query in reversed(queries.items())]
    failed = pull_sources(db, configure(predictions=sources)).failed_models
    assert "mien" in failed["typo"] and "only" in failed["writer"].lower()
    assert select("select model, race_id, horse_no, value from predictions") == [("m", "r", 4, 0.25)]


def test_a_pull_with_nothing_new_loads_no_reader(tmp_path):
    write(tmp_path / "config.yaml", "database: k.duckdb\nsources:\n  predictions: [{path: p.csv}]\n")
    write(tmp_path / "p.csv", HEADER + "r,1,0.1\n")
    script = (
        "import sys; from calib.cli.inputs import import_; import_(); print({'pandas', 'pyarrow'} & {*sys.modules})"
    )
    outputs = [subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True) for _ in range(2)]
    assert outputs[1].splitlines() == ["Nothing new.", "set()"]
