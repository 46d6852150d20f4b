"""What all parts of the configuration share."""

from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationInfo

from calib.config.paths import at_home, one_path


class Section(BaseModel):
    """A mapping in `config.yaml`. An unknown key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)


def beside_config(path: Path, info: ValidationInfo) -> Path:
    return ((info.context or {}).get("folder", Path.cwd()) / at_home(path)).absolute()


def refuse_url(path: object) -> object:
    """Taken for a path, a URL and its password would end up in messages and in a folder's name."""
    if isinstance(path, str) and "://" in path:
        raise ValueError("give the path of a file, not a URL. A database's URL goes in a `url` under `sources`")
    return path


ConfigPath = Annotated[Path, BeforeValidator(refuse_url), AfterValidator(beside_config), AfterValidator(one_path)]
