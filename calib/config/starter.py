"""Writing a first configuration."""

import json
import re
from importlib.resources import files
from pathlib import Path

from pydantic import ValidationError

from calib.config.file import explain, parse_config
from calib.config.sources import PASSWORD_VARIABLE, RaceSource
from calib.errors import CalibError

_RACES_EXAMPLE = re.compile(r"  # races:\n  #   importer: .*\n  #   url: .*\n")


def write_config(path: Path, importer: str | None, url: str | None) -> list[str]:
    """Write the commented configuration, with the race database if one is given, and return what to do next."""
    if path.exists():
        raise CalibError(f"{path} already exists. Edit it, or name another file with --config.")
    if (importer is None) != (url is None):
        raise CalibError("Give both --importer and --url, or neither.")
    text = files("calib.config").joinpath("template.yaml").read_text(encoding="utf-8")
    lines = [f"Wrote {path}. Load files with `calib import`, or name them under `sources` and run `calib check`."]
    if url is not None:
        try:
            source = RaceSource.model_validate({"importer": importer, "url": url})
        except ValidationError as error:
            raise CalibError(explain(error)) from None
        # A relative SQLite path is meant from here, but would be read from the file's folder.
        is_portable = source.url.engine == "sqlite" and path.absolute().parent == Path.cwd()
        quoted = json.dumps(url if is_portable else str(source.url), ensure_ascii=False)
        text = _RACES_EXAMPLE.sub(lambda _: f"  races:\n    importer: {source.importer}\n    url: {quoted}\n", text)
        if source.url.password:
            lines.append(f"The password was not written. Set the environment variable {PASSWORD_VARIABLE} to it.")
        if source.url.secrets:
            lines.append(f"The option {min(source.url.secrets)} was not written. Keep it in a libpq service file.")
    parse_config(text, path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return lines
