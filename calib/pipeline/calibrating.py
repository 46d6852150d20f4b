"""The step that brings every model's rows up to date."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date

from numpy.linalg import LinAlgError
from threadpoolctl import threadpool_limits

from calib.config.settings import Config
from calib.errors import CalibError
from calib.pipeline.rescoring import rescore, resume_date
from calib.pipeline.staging import ModelState, Staging
from calib.pipeline.writing import write_model
from calib.warehouse.database import Database


@dataclass
class Calibrated:
    rescored: dict[str, date] = field(default_factory=dict)  # Model to the first date that was replaced.
    failed: dict[str, str] = field(default_factory=dict)  # Model to cause. Its old rows stay.


def calibrate_models(
    db: Database,
    staging: Staging,
    config: Config,
    models: Sequence[ModelState],
    *,
    is_complete: bool,
    progress: Callable[[str], None],
) -> Calibrated:
    outcome = Calibrated(failed={model.name: model.problem for model in models if model.problem})
    starts = {
        model: resume_date(db, config, model.name, model.stale_from)
        for model in models
        if model.stale_from and model.kind and not model.problem
    }
    staging.reach_back(min(starts.values(), default=date.max))
    with threadpool_limits(1):  # BLAS threads only slow such thin matrices down.
        for number, (model, from_date) in enumerate(starts.items(), start=1):
            progress(f"Calibrating {model.name} ({number} of {len(starts)})")
            assert model.kind
            try:
                new = rescore(db, staging, config, model.name, model.kind, from_date)
                write_model(db, config, model.name, model.kind, new, is_complete=is_complete)
                outcome.rescored[model.name] = new.from_date
            except (CalibError, ArithmeticError, LinAlgError) as error:
                outcome.failed[model.name] = str(error)
    for model in models:
        if not model.kind:
            forget_model(db, model.name)
    return outcome


def forget_model(db: Database, model: str) -> None:
    """Remove what runs have computed for a model, except its forward record."""
    db.run("calibration/clear", model=model, from_date=date.min)
    db.run("calibration/forget", model=model)
