"""Reading `config.yaml`."""

from pathlib import Path

import yaml
from pydantic import ValidationError

from calib.config.settings import Config
from calib.errors import CalibError


def load_config(path: Path) -> Config:
    """Read and validate a configuration. Paths in it are relative to its folder."""
    try:
        document = yaml.safe_load(path.read_text(encoding="utf-8-sig"))
        return Config.model_validate(document, context={"folder": path.absolute().parent})
    except FileNotFoundError:
        raise CalibError(f"{path} does not exist. Write one with `calib init`, or name it with --config.") from None
    except (UnicodeDecodeError, yaml.YAMLError) as error:
        raise CalibError(f"{path}: {error}") from None
    except ValidationError as error:
        problems = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        raise CalibError(f"{path}: " + "; ".join(problems)) from None
