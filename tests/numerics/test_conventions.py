"""What docs/architecture.md promises of the numerics."""

import ast
import doctest
import re
from importlib import import_module
from pathlib import Path

import pytest

import calib

PACKAGE = Path(calib.__file__).parent
MODULES = sorted(path for folder in ("numerics", "api") for path in (PACKAGE / folder).rglob("[!_]*.py"))


def test_every_public_definition_has_a_docstring():
    bare = []
    for path in MODULES:
        top = ast.parse(path.read_text(encoding="utf-8")).body
        for node in top + [member for each in top if isinstance(each, ast.ClassDef) for member in each.body]:
            if isinstance(node, ast.ClassDef | ast.FunctionDef) and node.name[0] != "_" and not ast.get_docstring(node):
                bare.append(f"{path.name}: {node.name}")
    assert bare == []


def test_the_examples_in_docstrings_hold():
    names = (".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts) for path in MODULES)
    results = [doctest.testmod(import_module(name)) for name in names]
    assert sum(result.attempted for result in results) >= 5 and not any(result.failed for result in results)


@pytest.mark.parametrize("name", ["priors", "thresholds"])
def test_every_prior_and_threshold_says_where_it_comes_from(name):
    text = (PACKAGE / "numerics" / f"{name}.py").read_text(encoding="utf-8")
    groups = re.findall(r"^((?:#.*\n)*)((?:[A-Z_0-9]+ = .*\n)+)", text, re.MULTILINE)
    assert groups and [values for why, values in groups if not re.match(r"# (Measured|Cited|Judged): ", why)] == []
