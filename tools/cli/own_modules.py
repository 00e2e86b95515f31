"""Finds Wartable's own modules with one look each. A first frame needs hundreds, and the usual search makes several."""

import os
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader


def find_spec(name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
    """For `sys.meta_path`. Packages, and the modules inside the app, are left to the usual search."""
    if not (path and name.startswith(("game.", "rules."))):
        return None
    file = f"{path[0]}{os.sep}{name.rpartition('.')[2]}.py"
    if not os.access(file, os.R_OK):
        return None
    spec = ModuleSpec(name, SourceFileLoader(name, file), origin=file)
    spec.has_location = True
    return spec
