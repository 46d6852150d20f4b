"""Options that several commands share."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, Token

from calib.config.paths import one_path


def _expanded(_: type, tokens: Sequence[Token]) -> Path:
    return one_path(Path(tokens[-1].value))


OnePath = Annotated[Path, Parameter(converter=_expanded)]
ConfigFile = Annotated[OnePath, Parameter(name="--config", help="The configuration file.")]
DEFAULT_CONFIG = Path("config.yaml")
