"""Which file of the store belongs to a test or a shared fixture."""

from __future__ import annotations  # Older releases of pytest lack some of the names in the annotations.

from pathlib import Path, PurePath

import pytest

from surefoot.healing.store import Origin, file_for

RUNNER = "pytest"
SESSION = "session"
"""Stands for the module of a fixture that the whole session shares."""


def file_of_test(root: Path, test: pytest.Item) -> Path:
    return file_in(root, test.path, plain_name(test), "::".join(names_of(test)))


def file_in(root: Path, module: Path, name: str, identity: str) -> Path:
    relative = module.relative_to(root) if module.is_relative_to(root) else PurePath(module.name)
    return file_for(root, relative, name, identity)


def origin_in(root: Path, module: Path | None, fixture_in: str | None = None) -> Origin:
    relative = module.relative_to(root).as_posix() if module and module.is_relative_to(root) else ""
    return Origin(RUNNER, relative, fixture_in)


def plain_name(test: pytest.Item) -> str:
    """With its classes, and without its parameters."""
    return ".".join(name.partition("[")[0] for name in names_of(test))


def names_of(node: pytest.Item | pytest.Collector) -> list[str]:
    """Its classes and its own name. The node id will not do: xdist may add a group to it."""
    return [each.name for each in node.listchain() if isinstance(each, pytest.Class | pytest.Item)]
