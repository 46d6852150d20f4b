"""Writing the report: refresh the costly statistics, read the tables, fill the template."""

import logging
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from calib.config.settings import Config
from calib.errors import CalibError
from calib.pipeline import report_statistics
from calib.pipeline.card import read_card
from calib.report.findings import Findings, gather
from calib.report.images import save_png
from calib.report.markup import render
from calib.report.plots import overall_plots, plots_of
from calib.report.words import Words, load_words
from calib.warehouse.files import replacing
from calib.warehouse.publication import reading, upgrade, writing

log = logging.getLogger(__name__)


def write_report(
    config: Config, *, output: Path | None = None, language: str | None = None, png: Path | None = None
) -> Path:
    """Write the HTML file, whole or not at all, and return its path. With `png`, also save each plot in that folder."""
    language = language or config.report.language
    words = load_words(language)
    path = output or config.report_path()
    if path.is_dir() or path.suffix.lower() not in (".html", ".htm"):  # Also keeps it off the database and the inputs.
        raise CalibError(f"The report needs a file name that ends in .html, got {path}.")
    upgrade(config.database, wait_seconds=config.lock_wait_seconds)
    with reading(config.database) as db:
        db.run("maintenance/shadow_statistics")
        computed = report_statistics.compute_missing(db, bins=config.calibration.bins)
        report_statistics.store(db, computed)
        card, findings = read_card(db, config), gather(db)
    if not findings.models:
        raise CalibError("There is nothing to report yet. Start with `calib run`.")
    with ThreadPoolExecutor(1) as background:
        # Publishing copies the database, and so mostly waits for the disk.
        published = background.submit(_publish, config, computed)
        page = render(config, card, findings, language)
        with replacing(path) as draft:
            draft.write_text(page, encoding="utf-8")
        if png:
            _save_plots(findings, words, png)
    try:
        published.result()
    except (CalibError, OSError) as error:
        log.warning("The report is written, but its statistics could not be saved as tables this time: %s", error)
    return path


def _save_plots(findings: Findings, words: Words, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for number, model in enumerate(findings.models, start=1):
        stem = f"{number}-" + re.sub(r"[^\w-]", "_", model["label"])[:50]  # The number keeps like names apart.
        for name, (plot, rows) in plots_of(model).items():
            title = f"{model['label']}\n{words['figure'][name][0]}"
            save_png(plot, rows, words, title=title, path=folder / f"{stem}-{name}.png")
    for name, (plot, rows) in overall_plots(findings).items():
        save_png(plot, rows, words, title=words["figure"][name][0], path=folder / f"{name}.png")


def _publish(config: Config, computed: list[report_statistics.Tables]) -> None:
    if computed:
        with writing(config.database, wait_seconds=0) as db:
            report_statistics.store(db, computed)
