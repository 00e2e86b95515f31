"""Finds Wartable's own modules by name alone. A first frame needs hundreds, and the usual search is slow for each."""

import os
from collections.abc import Sequence
from functools import cache
from importlib.machinery import ModuleSpec, SourceFileLoader


def find_spec(name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
    """For `sys.meta_path`. The modules inside the app have no files, and are left to the usual search."""
    if not (path and name.startswith(("game.", "rules."))):
        return None
    own = name.rpartition(".")[2]
    stem = path[0] + os.sep + own
    if f"{own}.py" in _names_in(path[0]):
        spec = ModuleSpec(name, SourceFileLoader(name, file := f"{stem}.py"), origin=file)
    elif "__init__.py" in _names_in(stem):
        spec = ModuleSpec(name, SourceFileLoader(name, file := f"{stem}{os.sep}__init__.py"), origin=file)
        spec.submodule_search_locations = [stem]
    else:
        return None
    spec.has_location = True
    return spec


@cache
def _names_in(folder: str) -> set[str]:
    return set(os.listdir(folder)) if os.path.isdir(folder) else set()  # noqa: PTH112, PTH208
