"""Time pulls from JvLink To Importer's layout in PostgreSQL, beside psql's \\copy of the same columns.

python -m benchmarks.pull RESULTS.parquet [--keep FOLDER]

The file holds JRA results under netkeiba's 12-digit ids, in the import layout. A server is started for the run.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import duckdb

from calib.config.file import load_config
from calib.sources.databases.importers import queries_for
from calib.sources.pull import pull_sources
from calib.warehouse.publication import writing
from tests.sources.servers import PASSWORD, Postgres, running_postgres

ROUNDS = 3
RUNNERS = """
create macro pad(n, width) as lpad(coalesce(round(n), 0)::bigint::varchar, width, '0');
create table runner as select *, strftime(race_date, '%Y%m%d') || race_id[5:] as race_code from read_parquet($path)
"""
SLOTS = ", ".join(
    f"pad(list({value} order by horse_no) filter (where {payout} > 0)[{slot}], {width}) as {bet}{slot}_{column}"
    for bet, payout, slots in (("tansho", "win_payout", 3), ("fukusho", "place_payout", 5))
    for slot in range(1, slots + 1)
    for column, value, width in (("umaban", "horse_no", 2), ("haraimodoshikin", payout, 9))
)
TABLES = {
    "race_shosai": """distinct race_code, '7' as data_kubun, strftime(post_time, '%H%M') as hasso_jikoku,
        case surface when 'turf' then '11' when 'dirt' then '24' else '52' end as track_code,
        pad(distance_m, 4) as kyori,
        pad(list_position(['firm', 'good', 'yielding', 'soft'], going), 1) as shiba_babajotai_code,
        shiba_babajotai_code as dirt_babajotai_code from runner""",
    "umagoto_race_joho": """race_code, '7' as data_kubun, pad(horse_no, 2) as umaban,
        rpad('ウマ' || hash(race_id, horse_no) % 40000, 18, '　') as bamei,
        pad(list_position(['scratched', '', '', 'did_not_finish', 'disqualified'], status), 1) as ijo_kubun_code,
        pad(finish_pos, 2) as kakutei_chakujun, pad(win_odds * 10, 4) as tansho_odds from runner""",
    "haraimodoshi": f"race_code, '2' as data_kubun, {SLOTS} from runner group by race_code",
    "odds1": """race_code, '5' as data_kubun, '00000000' as happyo_tsukihi_jifun,
        case when count(*) > 7 then '3' when count(*) > 4 then '2' else '0' end as fukusho_chakubarai_key
        from runner group by race_code""",
    "odds1_tansho": "race_code, pad(horse_no, 2) as umaban, pad(win_odds * 10, 4) as odds from runner",
    "odds1_fukusho": """race_code, pad(horse_no, 2) as umaban, pad(10 + win_odds, 4) as odds_saitei,
        pad(12 + 2 * win_odds, 4) as odds_saikou from runner""",
}


def pour(results: Path, server: Postgres, folder: Path) -> str:
    name = server.create({})
    with duckdb.connect() as connection:
        connection.execute(RUNNERS, {"path": str(results)})
        for table, query in TABLES.items():
            rows = connection.sql(f"select {query}").order("race_code")
            rows.to_csv(str(folder / "rows.csv"), header=False)
            columns = ", ".join(f"{column} varchar" for column in rows.columns)
            key = "race_code, umaban" if "umaban" in rows.columns else "race_code"
            sql = f"create table {table} ({columns}, primary key ({key})); copy {table} from stdin csv"
            server.execute(name, sql, (folder / "rows.csv").read_text(encoding="utf-8"))
    server.execute(name, "vacuum analyze")
    return name


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def measure(server: Postgres, name: str, folder: Path) -> dict[str, float]:
    config = load_config(folder / "config.yaml")
    assert config.sources.races
    queries = queries_for(config.sources.races, {table: table for table in TABLES})
    selects = [re.sub(r"and \S+ >= \$first_key", "", " ".join(query.sql.split())) for query in queries]
    copies = [f"\\copy ({select}) to '{folder / 'copy.txt'}'" for select in selects]
    times = {"psql \\copy": seconds(lambda: [server.execute(name, copy) for copy in copies])}
    config.database.unlink(missing_ok=True)
    for pull in ("first pull", "nightly pull"):
        with writing(config.database, wait_seconds=0) as db:
            times[pull] = seconds(lambda db=db: pull_sources(db, config))  # type: ignore[misc]
    config.database.unlink()
    command = [sys.executable, "-m", "calib", "import"]
    for pull in ("first `calib import`", "nightly `calib import`"):
        times[pull] = seconds(lambda: subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL))
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("--keep", type=Path, help="copy the pulled database to this folder")
    arguments = parser.parse_args()
    os.environ["CALIB_DB_PASSWORD"] = PASSWORD
    with running_postgres() as server, TemporaryDirectory() as scratch:
        folder = Path(scratch)
        name = pour(arguments.results, server, folder)
        races = f"{{importer: jvlink-to-importer, url: '{server.url(name)}'}}"
        (folder / "config.yaml").write_text(f"database: keiba.duckdb\nsources: {{races: {races}}}", encoding="utf-8")
        rounds = [measure(server, name, folder) for _ in range(ROUNDS)]
        if arguments.keep:
            shutil.copy(folder / "keiba.duckdb", arguments.keep)
    times = {work: median(times[work] for times in rounds) for work in rounds[0]}
    for work, taken in times.items():
        beside = work.replace("nightly", "first") if "nightly" in work else "psql \\copy"
        print(f"{work:24} {taken:6.2f} s {taken / times[beside]:6.2f} x {beside}")


if __name__ == "__main__":
    main()
