"""Filling the templates."""

import base64
import hashlib
from datetime import date, datetime, time, timedelta
from functools import partial
from importlib.resources import files
from itertools import groupby
from zoneinfo import ZoneInfo

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from calib.config.settings import Config
from calib.messages.catalog import say, say_notes
from calib.messages.names import money
from calib.numerics.core.bet_types import EXOTICS
from calib.pipeline.card import Card
from calib.pipeline.verdict_words import WITHDRAWALS, stakes_code, vouching_line
from calib.report.findings import Findings, where
from calib.report.images import Easel
from calib.report.plots import overall_plots, plots_of
from calib.report.words import load_words, name_segment


def render(config: Config, card: Card, findings: Findings, language: str) -> str:
    words = load_words(language)
    environment = Environment(
        loader=PackageLoader("calib.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "where": where,
        "fill": lambda text, row: text.format_map(row),
        # Japanese has no space between sentences, where a template has a line break.
        "sentences": lambda html: Markup(words["space"]).join(filter(None, html.splitlines())),
        "note": lambda codes: say_notes(codes.split(), language=language),
        "withdrawal": lambda reason: say("verdict", reason, language=language) if reason in WITHDRAWALS else "",
        "stakes": lambda row: say("verdict", stakes_code(row), language=language),
        "vouching_line": partial(vouching_line, config),
        "segment": lambda segment: name_segment(segment, words),
        "bet_type": lambda name: words["bet_type"][name],
        "bet_types": lambda rows: words["comma"].join(words["bet_type"][row["bet_type"]] for row in rows),
        "instant": partial(_instant, zone=config.schedule.timezone),
    }
    easel = Easel(words)
    script = files("calib.report").joinpath("templates/clock.js").read_text(encoding="utf-8")
    return environment.get_template("report.html").render(
        vars(findings),
        models=[model | {"plots": easel.draw(plots_of(model))} for model in findings.models],
        plots=easel.draw(overall_plots(findings)),
        card=card,
        by_race=partial(groupby, key=lambda bet: bet.race),
        money=money,
        ordered_types=[name for name, bet_type in EXOTICS.items() if bet_type.is_ordered],
        t=words,
        language=language,
        written_at=config.now(),
        minutes_before_post=config.odds.minutes_before_post,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _instant(moment: date, *, zone: ZoneInfo) -> str:
    """A racecourse time with its offset, for a reader in any zone. A day stands for its end."""
    if not isinstance(moment, datetime):
        moment = datetime.combine(moment + timedelta(days=1), time())
    return moment.replace(tzinfo=zone).isoformat(timespec="seconds")
