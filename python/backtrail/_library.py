"""Telling the user's own modules from Python's and from installed packages."""

import importlib
import importlib.util
import os
import sys
from collections.abc import Collection
from pathlib import PurePath
from types import ModuleType
from typing import Literal

Origin = Literal["own", "installed", "python"]


def origin(module: str | None, homes: Collection[str] = ()) -> Origin:
    """Where a module is from. The packages in `homes` are the user's own even if installed."""
    package = package_of(module)
    if package in ("", "__main__", "__mp_main__"):
        return "own"
    if package == "backtrail" or package in sys.builtin_module_names:
        return "python"
    found = sys.modules.get(module or "") or sys.modules.get(package)
    if found is not None:
        file = vars(found).get("__file__") or ""
    else:
        file = getattr(importlib.util.find_spec(package), "origin", None) or ""
    if not {"site-packages", "dist-packages"}.isdisjoint(PurePath(file).parts):
        return "own" if package in homes else "installed"
    # A user's file may have the name of one of Python's, such as `code.py`.
    folders = (os.path.dirname(os.__file__), os.path.join(sys.base_prefix, "DLLs"))
    is_standard = not os.path.isabs(file) or file.startswith(folders)
    return "python" if package in sys.stdlib_module_names and is_standard else "own"


def package_of(module: str | None) -> str:
    return (module or "").partition(".")[0]


def imported(name: str, package: str | None, homes: Collection[str]) -> ModuleType | None:
    """The module that a function imports when it runs, if it is the user's own."""
    try:
        name = importlib.util.resolve_name(name, package)
        return importlib.import_module(name) if origin(name, homes) == "own" else None
    except ImportError:
        return None
