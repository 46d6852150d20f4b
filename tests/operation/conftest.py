from datetime import datetime, timedelta

import pytest

from tests.project import Project, world

MODELS = ("overconfident", "sharp")


@pytest.fixture(scope="session")
def races():
    """Settled races, and a card whose post times are still ahead in any time zone."""
    yesterday = datetime.now().replace(hour=23, minute=0) - timedelta(days=1)
    races, later = world(700, models=MODELS, now=yesterday, edge=0.9), timedelta(days=3)
    card = races.results.race_id[races.results.status == "entered"]
    races.results.loc[races.results.race_id.isin(card), "race_date"] += later
    races.results.loc[races.results.race_id.isin(card), "post_time"] += later
    races.odds.loc[races.odds.race_id.isin(card), "observed_at"] += later
    return races


@pytest.fixture(scope="session")
def imported(tmp_path_factory, races):
    return Project(tmp_path_factory.mktemp("imported")).load(races.results, races.predictions, races.odds)


@pytest.fixture
def project(tmp_path, imported):
    """Imported, and not yet run."""
    return imported.copy_to(tmp_path.resolve())
