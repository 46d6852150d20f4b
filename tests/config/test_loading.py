import re
from importlib.resources import files
from pathlib import Path

import pytest

from calib.config.file import parse_config
from calib.config.section import Section
from calib.config.settings import Config
from calib.errors import CalibError

TEMPLATE = files("calib.config").joinpath("template.yaml").read_text(encoding="utf-8")
PATH = Path("folder [1]/config.yaml")


def test_the_example_at_the_top_is_the_template():
    assert (Path(__file__).parents[2] / "config.yaml").read_text(encoding="utf-8") == TEMPLATE


def test_the_template_shows_every_setting_with_its_default():
    config = parse_config(re.sub(r"(?m)^( *)# (?=[ -]*\w+:)", r"\1", TEMPLATE), PATH)
    defaults = parse_config(TEMPLATE, PATH)
    assert config.model_fields_set == Config.model_fields.keys()
    for name, default in defaults:
        shown = getattr(config, name)
        pairs = [(shown, default)]
        if isinstance(default, Section):
            assert shown.model_fields_set == type(default).model_fields.keys()
            pairs = [(getattr(shown, key), value) for key, value in default]
        assert all(example == value for example, value in pairs if value not in (None, [], {})), name


def test_values_are_read_as_written_and_paths_from_the_files_folder():
    config = parse_config("database: k.duckdb\nmodels: {no: {}, 1.10: {}}\ncalibration: {bins: 010}", PATH)
    assert (list(config.models), config.calibration.bins) == (["no", "1.10"], 10)
    assert config.database == PATH.absolute().with_name("k.duckdb")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("databse: x", "databse: unknown key"),
        ("database: y", "line 2: `database` is given twice"),
        ("models: {m: {trained_until: 2021-02-30}}", "models.m.trained_until: .*day"),
        ("calibration: {bins: 1}", "calibration.bins"),
        ("schedule: {timezone: Asia/Tokio}", "schedule.timezone"),
        ("sources: {predictions: [{model: m}]}", "either `path`, or `query`"),
        ("sources: {predictions: [{path: p, encoding: klingon}]}", "not an encoding"),
        ('sources: {predictions: [{path: "C:\\keiba"}]}', "single quotes"),
        ("sources: {races: {importer: x, url: 'mysql://me:s3cr@h/k'}}", "one of everydb2"),
        ("sources: {races: {importer: everydb2, url: 'mssql://me:s3cr@h/k'}}", "write postgresql://"),
        ("sources: {races: {importer: everydb2, url: 'mysql://me:s3cr@h/k}}", "line 2"),
        ("sources: {races: {importer: everydb2, url:mysql://me:s3cr@h/k}}", "unknown key"),
    ],
)
def test_mistakes_are_named_and_no_password_is_shown(text, words):
    with pytest.raises(CalibError, match=words) as caught:
        parse_config(f"database: k.duckdb\n{text}", PATH)
    assert "s3cr" not in str(caught.value)


def test_a_printed_configuration_hides_the_password():
    config = parse_config("database: k\nsources: {races: {importer: everydb2, url: 'mysql://me:s3cr@h/k'}}", PATH)
    assert config.sources.races.url.password.get_secret_value() == "s3cr"
    assert "s3cr" not in f"{config} {config!r} {config.model_dump_json()}"
