"""The flow behind `calib compare`."""

from pathlib import Path

from prefect import flow
from prefect.artifacts import create_markdown_artifact

from calib.config.file import load_config
from calib.flows import tasks
from calib.flows.prefect_runner import prefect_tasks


@flow(name="calib-compare", persist_result=False)
def compare_methods(config: str) -> str:
    """Compare the calibration methods on each model's races.

    Args:
        config: The path of config.yaml.
    """
    with prefect_tasks():
        comparison = tasks.compare(load_config(Path(config)))
    create_markdown_artifact(comparison.markdown(), key="comparison")
    return str(comparison)
