"""Imports point only backwards along the way from a file to a report."""

import ast

import pytest
from conftest import ROOT

LAYERS = ["inputs", "language", "analysis", "features", "models", "evaluation"]
LAYERS += ["grading", "answers", "reports", "cli"]
PACKAGE = ROOT / "readability"
# Helpers at the top of the package come before every layer; these two are its front door.
FRONT_DOOR = {"__init__", "__main__"}


def rank(name):
    if name in FRONT_DOOR:
        return len(LAYERS)
    return LAYERS.index(name) if name in LAYERS else -1


def imported_layers(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        yield from (name.split(".")[1] for name in names if name.startswith("readability."))


@pytest.mark.parametrize("part", sorted({path.stem for path in PACKAGE.glob("[a-z]*")} - {"py"}))
def test_imports_point_one_way(part):
    files = [*(PACKAGE / part).rglob("*.py"), *PACKAGE.glob(f"{part}.py")]
    forwards = {
        (path.name, layer)
        for path in files
        for layer in imported_layers(path)
        if rank(layer) > rank(part)
    }
    assert files
    assert not forwards


def test_the_wheel_lists_every_package():
    listed = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    found = {".".join(path.parent.relative_to(ROOT).parts) for path in PACKAGE.rglob("__init__.py")}
    assert {name for name in found if f'"{name}",' not in listed} == set()
