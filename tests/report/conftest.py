import pytest

from calib.pipeline.comparison import compare
from calib.report.page import write_report
from tests.project import Project, world


@pytest.fixture(scope="session")
def reported(tmp_path_factory):
    """A project with open bets, a comparison and a report. Tests only read it."""
    project = Project(tmp_path_factory.mktemp("reported"))
    made = world(1200, models=("overconfident", "sharp"), now=project.config.now(), edge=0.8)
    made.results["horse_name"] = "<i>ロングネームホース"
    made.predictions["model"] = made.predictions.model.replace("overconfident", "<b>'$x$")
    project.load(made.results, made.predictions, made.odds).run()
    compare(project.config)
    project.page = write_report(project.config)
    return project
