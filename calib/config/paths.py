"""Paths as users write them. Windows' shells expand nothing, so calib expands `~`, `*`, `?` and `**` itself."""

import glob
import os
from pathlib import Path


def at_home(path: Path) -> Path:
    """A lone name such as `~old.csv` is a file's, not another user's home."""
    return Path(os.path.expanduser(path)) if len(path.parts) > 1 or str(path) == "~" else path  # noqa: PTH111 (Path's raises for an unknown user)


def matching_files(pattern: Path) -> list[Path]:
    """In order of name. Excel's ~$ files only mark an open workbook."""
    return [path for path in _matches(at_home(pattern)) if path.is_file() and not path.name.startswith("~$")]


def one_path(path: Path) -> Path:
    """A path that need not exist yet. Only its folders may have wildcards, so that no file is overwritten by chance."""
    path = at_home(path)
    wild = next((folder for folder in path.parents if {"*", "?"} & set(folder.name)), None)
    if wild is None:
        return path
    folders = [folder for folder in _matches(wild) if folder.is_dir()]
    if len(folders) != 1:
        raise ValueError(f"{wild} must match one folder, but matches {len(folders)}")
    return folders[0] / path.relative_to(wild)


def _matches(pattern: Path) -> list[Path]:
    """What exists is taken as written, and so are brackets, as in the folder `予想 [1]`."""
    root = next((path for path in (pattern, *pattern.parents) if os.path.lexists(path)), pattern)
    if root == pattern:
        return [pattern]
    rest = str(pattern.relative_to(root)).replace("[", "[[]")
    return [root / name for name in sorted(glob.glob(rest, root_dir=root, recursive=True))]  # noqa: PTH207 (Path's finds hidden files too)
