"""Bringing the stale models' rows up to date, one model at a time."""

from collections.abc import Collection, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from datetime import date
from typing import Self

from threadpoolctl import threadpool_limits

from calib.config.settings import Config
from calib.errors import CalibError
from calib.pipeline.model_tables import write_model
from calib.pipeline.rescore import Rescored, Rescorer
from calib.pipeline.steps.changes import Changes, StaleModel
from calib.warehouse.database import Database


class ModelFailed(CalibError):
    """One model cannot be scored. Its old rows stay, and the others go on."""


class Calibration:
    """While one model is written, the next is computed. Unless `is_complete`, the aggregates are left for later."""

    def __init__(self, db: Database, config: Config, changes: Changes, *, is_complete: bool) -> None:
        self._db, self._config, self._changes, self._is_complete = db, config, changes, is_complete
        self._rescorer = Rescorer(db, changes.staging, config)
        self._waiting: list[StaleModel] = []
        self._started: dict[str, Future[Rescored]] = {}

    def __enter__(self) -> Self:
        for name in self._changes.gone:
            self._db.run("maintenance/forget_model", model=name)
            self._expire_ensembles(name, date.min)
        self._resources = ExitStack()
        self._resources.enter_context(threadpool_limits(1))  # BLAS threads only slow such thin matrices down.
        self._resources.enter_context(self._db.making_room())
        self._worker = self._resources.enter_context(ThreadPoolExecutor(1))
        return self

    def __exit__(self, *_: object) -> None:
        self._resources.close()

    def stale_models(self, failed: Collection[str]) -> Iterator[StaleModel]:
        """The models to calibrate in turn, and then the ensembles, given those that have `failed` by then."""
        yield from self._queued(self._changes.stale)
        yield from self._queued(self._changes.stale_ensembles(failed))

    def calibrate(self, model: StaleModel) -> date:
        """Replace a model's rows, and return the first date replaced."""
        if model.problem:
            raise ModelFailed(model.problem)
        while self._waiting and len(self._started) < 2:
            due = self._waiting.pop(0)
            self._started[due.name] = self._worker.submit(self._rescorer.prepare(due.name, due.kind, due.plan))
        computed = self._started.pop(model.name)
        if error := computed.exception():
            raise ModelFailed(f"its fit failed: {error!r}") from error
        try:
            write_model(
                self._db, self._config, model.name, model.kind, computed.result(), is_complete=self._is_complete
            )
        except CalibError as failed_audit:
            raise ModelFailed(str(failed_audit)) from None
        from_date = computed.result().plan.from_date
        self._expire_ensembles(model.name, from_date)
        return from_date

    def _expire_ensembles(self, member: str, from_date: date) -> None:
        self._db.run("maintenance/expire_ensembles", model=member, from_date=from_date, spared=self._changes.ensembles)

    def _queued(self, models: list[StaleModel]) -> list[StaleModel]:
        self._waiting = [model for model in models if not model.problem]
        return models
