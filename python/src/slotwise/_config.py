"""Hands configs and paths to Java, whose idea of the working folder never changes."""

import json
import os
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

from slotwise._java import java

StrPath: TypeAlias = str | os.PathLike[str]
Settings: TypeAlias = Mapping[str, object]
"""Config keys and their values, such as {"workload.load": 0.9, "cluster.capacity": [20, 20]}."""


def java_path(path: StrPath) -> Any:
    return java("java.nio.file.Path").of(os.path.abspath(path))


def name_or_path(name: StrPath) -> str:
    """A bundled name, or a path as it was written unless Python has changed its folder since."""
    has_moved = os.getcwd() != str(java("java.lang.System").getProperty("user.dir"))
    return os.path.abspath(name) if has_moved and os.path.isfile(name) else os.fspath(name)


def _plain(value: Any) -> object:
    """What JSON makes of NumPy's numbers and arrays, and of anything else, such as a path."""
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _assignments(settings: Settings, section: str = "") -> Iterator[str]:
    for key, value in settings.items():
        if isinstance(value, Mapping):
            yield from _assignments(value, f"{section}{key}.")
        elif isinstance(value, (str, os.PathLike)):
            yield f"{section}{key}={os.fspath(value)}"
        else:
            yield f"{section}{key}={'none' if value is None else json.dumps(value, default=_plain)}"


def load(config: StrPath, settings: Settings | None) -> Any:
    """The Java Config of a bundled name or a YAML file, with the settings applied."""
    assignments = java("java.util.ArrayList")(list(_assignments(settings or {})))
    loaded = java("slotwise.experiment.Configs").load(name_or_path(config))
    return loaded.with_("settings", java_path("."), assignments)
