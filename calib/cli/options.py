"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

ConfigFile = Annotated[Path, Parameter(name="--config", help="The configuration file.")]
DEFAULT_CONFIG = Path("config.yaml")
