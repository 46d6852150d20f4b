"""Removing a model."""

from datetime import date

from calib.config.settings import Config
from calib.errors import CalibError
from calib.pipeline.steps.diagnoses import diagnose
from calib.warehouse.publication import writing


def drop_model(config: Config, model: str) -> str:
    """Return what to tell the user."""
    if model in config.ensembles:
        raise CalibError(f"{model} is an ensemble. Remove it under `ensembles` in the config, and run again.")
    sources = config.sources.predictions
    if any(model == source.model or model in source.models for source in sources):
        raise CalibError(f"`sources.predictions` would bring {model} back. Remove it there first.")
    is_sourced = any(not source.model and not source.models for source in sources)
    with writing(config.database, wait_seconds=config.lock_wait_seconds) as db:
        names = [row["model"] for row in db.rows("queries/status/model_names")]
        if model not in names:
            raise CalibError(f"There is no model {model}. The models are: {', '.join(names) or 'none'}.")
        db.run("maintenance/delete_predictions", "maintenance/forget_model", model=model, is_sourced=is_sourced)
        db.run("maintenance/expire_ensembles", model=model, from_date=date.min, spared=[])
        diagnose(db)
    message = f"Dropped {model}. Its forward record stays."
    if is_sourced:
        message += " It will come back if a file or query under `sources.predictions` still holds it."
    return message
