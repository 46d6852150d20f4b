"""PC-KEIBA's tables of local racing, beside JRA's."""

from datetime import datetime, timedelta

import pytest

from calib.errors import CalibError
from calib.sources.pull import pull_sources
from tests.sources import layouts
from tests.sources.race_set import Horse, Race, Snapshot, unrun

pytestmark = pytest.mark.slow


def race(day, venue, no=1, status="7"):
    horses = [Horse(1, 1.6, 1, win=160, place=110), Horse(2, 3.2, 2, place=130), Horse(3, 3.3, 3)]
    return Race(datetime(2024, 1, 1, 15) + timedelta(days=day), venue, 15, 3, no, horses, status, "24", places=2)


class Source:
    def __init__(self, db, postgres, configure):
        self.db, self.postgres, self.configure = db, postgres, configure
        self.name = postgres.create({})
        self.jra = [race(0, "06"), race(200, "05"), race(1, "44", status="A")]
        self.local = [race(1, "44"), race(60, "83")]

    def pull(self, then="", mend=None, tables=None, **options):
        self.postgres.fill(self.name, layouts.pc_keiba_with_local(self.jra, self.local) | (tables or {}))
        self.postgres.execute(self.name, then)
        races = {"importer": "pc-keiba", "url": self.postgres.url(self.name)} | (mend or {})
        return pull_sources(self.db, self.configure(races=races), **options).lines

    def stored(self):
        return {race_id for (race_id,) in self.db.connection.execute("select race_id from races").fetchall()}

    def expected(self):
        return {race.key for race in self.jra + self.local if race.status not in "A9"}


@pytest.fixture
def source(db, postgres, configure):
    return Source(db, postgres, configure)


def test_local_races_come_whole_and_once(source, load, select):
    oi = source.local[0]
    oi.series = [Snapshot(20, "1", {1: "0015", 2: "0035", 3: "0036"})]
    oi.horses += [Horse(2, None, status="2"), Horse(0, None, status="1")]  # The key has the horse, not its number.
    load("predictions", "race_id,horse_no,value\n202444010201,2,0.3\n202465030101,1,0.5\n")
    lines = source.pull("update nvd_se set tansho_odds = '0000' where umaban <> '02'")  # The rest are in nvd_o1.
    assert "pc-keiba, local races: 2 races, 6 runners and 3 pre-race prices" in lines
    assert source.stored() == source.expected()
    assert select("select venue, going, jra_day_key from races where jra_meeting_key is null order by race_date") == [
        ("oi", "yielding", "202401024401"),
        ("obihiro", None, "202403018301"),
    ]
    columns = "horse_no, finish_pos, win_odds, win_payout, place_payout"
    assert select(f"select {columns} from runners where race_id = '{oi.key}' order by 1") == [
        (1, 1, 1.6, 160, 110),
        (2, 2, 3.2, None, 130),
        (3, 3, 3.3, None, None),
    ]
    assert select("select race_id from predictions order by 1") == [(race.key,) for race in source.local]


@pytest.mark.parametrize("behind", ["jra", "local"])
def test_a_feed_that_is_behind_the_other_loses_nothing(source, select, behind):
    races = getattr(source, behind)
    if behind == "jra":
        source.local.append(race(400, "44"))
    source.pull()
    latest = max(races, key=lambda race: race.post)
    latest.horses[2].odds = 3.4
    races.append(race((latest.post - datetime(2024, 1, 1)).days + 1, latest.venue))
    assert all(" since " in line for line in source.pull())
    assert source.stored() == source.expected()
    assert select("select race_id from runners where win_odds = 3.4") == [(latest.key,)]


def test_tables_that_come_later_give_their_whole_history(source):
    local, source.local = source.local, []
    assert not any("local" in line for line in source.pull())
    source.local = local
    assert not any("local" in line for line in source.pull("truncate nvd_ra, nvd_se"))
    assert not any("local" in line for line in source.pull(mend={"local_races": False}))
    assert " since " in source.pull()[0]
    assert source.stored() == source.expected()


def test_a_feed_removes_only_its_own_races_and_may_not_fall_empty(source):
    source.local += [race(61, "44"), race(61, "44", 2)]
    source.pull()
    source.local.pop()
    unrun(source.local[-1], "9")
    source.pull(full=True)
    assert source.stored() == source.expected()
    with pytest.raises(CalibError, match=r"no row of nvd_ra.*local_races: false"):
        source.pull("truncate nvd_ra")
    assert source.stored() == source.expected()


def test_local_races_alone_with_a_race_day_of_notices(source, select):
    card = unrun(race(61, "44"), "2")
    source.local.append(card)
    no_jra = "truncate jvd_ra, jvd_se"
    source.pull(no_jra)
    notices = layouts.notices(layouts.pc_keiba, [(card, "1", 3)], [(card, "1200", "1500", "1510")])
    source.pull(no_jra, tables={name.replace("jvd", "nvd"): rows for name, rows in notices.items()}, race_day=True)
    assert source.stored() == {race.key for race in source.local}
    scratched = "select post_time, horse_no from races join runners using (race_id) where status = 'scratched'"
    assert select(scratched) == [(datetime(2024, 3, 2, 15, 10), 3)]


def test_a_pulled_race_keeps_its_key_beside_a_file_with_another(source, load):
    source.pull()
    load("results", "race_id,horse_no,horse_name\n2024030133000001,1,Other\n")
    assert source.stored() == source.expected()
