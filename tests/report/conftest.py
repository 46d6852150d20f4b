import pytest

from calib.demo.world import make_exotics
from calib.pipeline.comparison import compare
from calib.report.page import write_report
from tests.project import Project, world

ODD_NAME = "<b>'$x$ 芝ダート統合アンサンブル予測モデル"


@pytest.fixture(scope="session")
def reported(tmp_path_factory):
    """A project with tickets, exotic bets, a comparison and a report. Tests only read it."""
    project = Project(tmp_path_factory.mktemp("reported"), betting={"bankroll": 300_000})
    made = world(1200, models=("overconfident", "sharp"), now=project.config.now(), edge=0.8)
    made.results["horse_name"] = "<i>ロングネームホース"
    made.predictions["model"] = made.predictions.model.replace("overconfident", ODD_NAME)
    project.load(made.results, made.predictions, made.odds, **make_exotics(made, {"quinella": 72})).run()
    compare(project.config)
    project.page, project.odd_name = write_report(project.config), ODD_NAME
    return project
