"""Where Wartable's own files are, and where it keeps the Storyteller's."""

import os
from functools import cache
from pathlib import Path

from platformdirs import user_data_path

ASSETS = (Path(__file__).resolve().parents[2] / "assets").resolve()  # in a Mac's app, the folder is a link
MAPS = ASSETS.parent / "maps"


def user_folder(name: str = "") -> Path:
    """Such as `battles`, `maps` or `templates`. It may not exist yet. WARTABLE_HOME moves them all."""
    return _folder(os.environ.get("WARTABLE_HOME"), name)


@cache  # every frame asks
def _folder(home: str | None, name: str) -> Path:
    return Path(home or user_data_path("Wartable", appauthor=False)) / name
