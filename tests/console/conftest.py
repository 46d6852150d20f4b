"""One small project whose card, two days ahead, has tickets."""

from datetime import timedelta

import pytest

from tests.project import Project, world

BETTING = {"bankroll": 1_000_000, "kelly_fraction": 0.02, "max_daily_share": 1}


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("card"), betting=BETTING)
    project.world = made = world(756, models=["sharp"], edge=0.8, now=project.config.now() + timedelta(days=1))
    return project.load(made.results, made.predictions, made.odds).run()


@pytest.fixture
def project(built, tmp_path):
    return built.copy_to(tmp_path)
