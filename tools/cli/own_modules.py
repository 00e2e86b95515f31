"""Finds Wartable's own modules with one look each. A first frame needs hundreds, and the usual search makes several."""

import os
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader


def find_spec(name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
    """For `sys.meta_path`. The modules inside the app have no files, and are left to the usual search."""
    if not (path and name.startswith(("game.", "rules."))):
        return None
    stem = path[0] + os.sep + name.rpartition(".")[2]
    for file, folders in (f"{stem}.py", None), (f"{stem}{os.sep}__init__.py", [stem]):
        if os.access(file, os.R_OK):
            spec = ModuleSpec(name, SourceFileLoader(name, file), origin=file)
            spec.has_location, spec.submodule_search_locations = True, folders
            return spec
    return None
