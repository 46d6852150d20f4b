"""Bringing the stale models' rows up to date, one model at a time."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from datetime import date
from typing import Self

from threadpoolctl import threadpool_limits

from calib.config.settings import Config
from calib.errors import CalibError
from calib.pipeline.model_tables import write_model
from calib.pipeline.rescore import Rescored, prepare_rescoring, resume_date
from calib.pipeline.steps.changes import Changes, StaleModel
from calib.warehouse.database import Database


class ModelFailed(CalibError):
    """One model cannot be scored. Its old rows stay, and the others go on."""


class Calibration:
    """While one model is written, the next is computed. Unless `is_complete`, the aggregates are left for later."""

    def __init__(self, db: Database, config: Config, changes: Changes, *, is_complete: bool) -> None:
        self._db, self._config, self._changes, self._is_complete = db, config, changes, is_complete
        self._waiting = [
            (model, resume_date(db, config, model.name, model.stale_from))
            for model in changes.stale
            if not model.problem
        ]
        self._started: dict[str, Future[Rescored]] = {}

    def __enter__(self) -> Self:
        for name in self._changes.gone:
            self._db.run("maintenance/forget_model", model=name)
        self._changes.staging.reach_back(min((from_date for _, from_date in self._waiting), default=date.max))
        self._resources = ExitStack()
        self._resources.enter_context(threadpool_limits(1))  # BLAS threads only slow such thin matrices down.
        self._worker = self._resources.enter_context(ThreadPoolExecutor(1))
        return self

    def __exit__(self, *_: object) -> None:
        self._resources.close()

    def calibrate(self, model: StaleModel) -> date:
        """Replace a model's rows, and return the first date replaced. Take the models in the order of `Changes`."""
        if model.problem:
            raise ModelFailed(model.problem)
        while self._waiting and len(self._started) < 2:
            self._start(*self._waiting.pop(0))
        computed = self._started.pop(model.name)
        if error := computed.exception():
            raise ModelFailed(f"its fit failed: {error!r}") from error
        try:
            write_model(
                self._db, self._config, model.name, model.kind, computed.result(), is_complete=self._is_complete
            )
        except CalibError as failed_audit:
            raise ModelFailed(str(failed_audit)) from None
        return computed.result().from_date

    def _start(self, model: StaleModel, from_date: date) -> None:
        rescore = prepare_rescoring(self._db, self._changes.staging, self._config, model.name, model.kind, from_date)
        self._started[model.name] = self._worker.submit(rescore)
