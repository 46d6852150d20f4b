"""Reading `config.yaml`."""

from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from calib.config.settings import Config
from calib.errors import CalibError


class _TextLoader(yaml.SafeLoader):
    """Leaves values as text for the settings to read: YAML itself takes `010` for 8 and `no` for false."""

    yaml_implicit_resolvers = {
        first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith((":null", ":merge"))]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(problem=f"`{key.value}` is given twice", problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def load_config(path: Path) -> Config:
    """Read and validate a configuration. Paths in it are relative to its folder."""
    try:
        return parse_config(path.read_text(encoding="utf-8-sig"), path)
    except FileNotFoundError:
        raise CalibError(f"{path} does not exist. Write one with `calib init`, or name it with --config.") from None
    except UnicodeDecodeError:
        raise CalibError(f"{path} is not UTF-8. Save it again with that encoding.") from None


def parse_config(text: str, path: Path) -> Config:
    """Validate the text of the configuration at `path`. No message quotes a line, which might hold a password."""
    try:
        document = yaml.load(text.replace("\N{NO-BREAK SPACE}", " "), _TextLoader)
        if not isinstance(document, dict):
            raise CalibError(f"{path} holds no settings. It needs at least `database: keiba.duckdb`.")
        # A heading whose lines are all commented out means the defaults.
        given = {key: value for key, value in document.items() if value is not None or key not in Config.model_fields}
        return Config.model_validate(given, context={"folder": path.absolute().parent})
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        hint = " Put Windows paths in single quotes." if "double-quoted" in (error.context or "") else ""
        raise CalibError(f"{path}{line}: {error.problem}.{hint}") from None
    except yaml.YAMLError as error:
        raise CalibError(f"{path}: {str(error).splitlines()[0]}") from None
    except ValidationError as error:
        raise CalibError(f"{path}: {explain(error)}") from None


def explain(error: ValidationError) -> str:
    """Each setting at fault, and why."""
    problems = []
    for problem in error.errors():
        setting = ".".join(str(part).partition("://")[0] for part in problem["loc"])
        reason = "unknown key" if problem["type"] == "extra_forbidden" else problem["msg"].removeprefix("Value error, ")
        problems.append(f"{setting}: {reason}" if setting else reason)
    return "; ".join(problems)
