"""The flow behind `calib compare`."""

from pathlib import Path

from prefect import flow
from prefect.artifacts import create_markdown_artifact

from calib.config.loading import load_config
from calib.flows.tasks import as_task


@flow(name="calib-compare", persist_result=False)
def compare_methods(config: str) -> str:
    """Compare the calibration methods on each model's races.

    Args:
        config: The path of config.yaml.
    """
    from calib.pipeline.comparing import compare

    text: str = as_task(compare)(load_config(Path(config)))
    create_markdown_artifact(text, key="comparison")
    return text
