"""The step that brings every model's rows up to date."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import date

from threadpoolctl import threadpool_limits

from calib.config.settings import Config
from calib.errors import CalibError
from calib.numerics.opinion import Kind
from calib.pipeline.rescoring import Rescored, prepare_rescoring, resume_date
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
    jobs = [
        (model.name, model.kind, resume_date(db, config, model.name, model.stale_from))
        for model in models
        if model.stale_from and model.kind and not model.problem
    ]
    staging.reach_back(min((from_date for *_, from_date in jobs), default=date.max))

    def write(model: str, kind: Kind, computed: Future[Rescored]) -> None:
        if error := computed.exception():
            outcome.failed[model] = f"its fit failed: {error!r}"
            return
        try:
            write_model(db, config, model, kind, computed.result(), is_complete=is_complete)
            outcome.rescored[model] = computed.result().from_date
        except CalibError as failed_audit:
            outcome.failed[model] = str(failed_audit)

    # One model is computed while the one before it is written. BLAS threads only slow such thin matrices down.
    with threadpool_limits(1), ThreadPoolExecutor(1) as worker:
        previous = None
        for number, (name, kind, from_date) in enumerate(jobs, start=1):
            progress(f"Calibrating {name} ({number} of {len(jobs)})")
            computing = worker.submit(prepare_rescoring(db, staging, config, name, kind, from_date))
            if previous:
                write(*previous)
            previous = name, kind, computing
        if previous:
            write(*previous)
    for model in models:
        if not model.kind:
            forget_model(db, model.name)
    return outcome


def forget_model(db: Database, model: str) -> None:
    """Remove what runs have computed for a model, except its forward record."""
    db.run("calibration/clear", model=model, from_date=date.min)
    db.run("calibration/forget", model=model)
