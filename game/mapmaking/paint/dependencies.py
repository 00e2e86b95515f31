"""The tilesets, templates and images of a map that is being painted, which go wherever it is saved."""

import os
from collections.abc import Collection
from itertools import takewhile
from pathlib import Path
from xml.etree.ElementTree import Element

from game.files.source import DiskSource, portable_name, resolve_reference
from game.mapmaking import bundled_art

_REFERENCES = {"tileset": "source", "image": "source", "object": "template"}


class Dependencies:
    """A `Source`: the map's folder, with art that is not there yet. It keeps whatever is read from it."""

    def __init__(self, folder: Path) -> None:
        self.supplied: dict[str, bytes] = {}
        self.pictures: dict[str, bytes] = {}  # of new props: each is written only if the map uses it
        self._folder, self._disk = folder, DiskSource(folder)
        self._found: dict[str, bytes] = {}

    def read(self, name: str) -> bytes:
        if name in self.supplied:
            return self.supplied[name]
        self._found[name] = self._disk.read(name)
        return self._found[name]

    def keep_only(self, art: Collection[str]) -> None:
        """Forgets files that are not the map's art, since a stranger's map may name any of the user's files."""
        self._found = {name: data for name, data in self._found.items() if portable_name(name) in art}

    def put_beside(self, path: Path, root: Element) -> None:
        """Writes them beside the map `path`, and points its XML at them there."""
        references = [
            (each, key, resolve_reference("", each.get(key, "")))
            for tag, key in _REFERENCES.items()
            for each in root.iter(tag)
        ]
        moved: dict[str, str] = {}
        if any(name in self.supplied for _, _, name in references):
            prefix = bundled_art.put_beside(path, self.supplied)
            moved |= {name: prefix + name for name in self.supplied}
        for name in self.pictures.keys() & {name for _, _, name in references}:
            moved[name] = bundled_art.put_beside(path, {name: self.pictures[name]}) + name
        found = self._found
        outside = any(name.startswith(("../", "/")) or ":" in name for name in found)
        if outside or path.parent.resolve() != self._folder.resolve():
            names = self._gathered(f"{path.stem}-art") if outside else {name: name for name in found}
            prefix = bundled_art.put_beside(path, {new: found[name] for name, new in names.items()})
            moved |= {name: prefix + new for name, new in names.items()}
        for each, key, name in references:
            if name in moved:
                each.set(key, moved[name])

    def _gathered(self, folder: str) -> dict[str, str]:
        """New names, all in one folder, that keep the files as they stand to each other."""
        paths = {name: Path(os.path.normpath(self._folder / name)).parts for name in self._found}
        levels = zip(*(parts[:-1] for parts in paths.values()), strict=False)
        shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
        return {
            name: "/".join((folder, *(part.replace(":", "-").strip("\\") for part in parts[shared:])))
            for name, parts in paths.items()
        }
