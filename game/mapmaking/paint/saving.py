"""Saving a draft, and the recovery copy that survives a crash or a power cut."""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path
from threading import Lock

from game.files.folders import MAPS, user_folder
from game.files.source import file_stamp
from game.mapmaking.generate import TITLES
from game.mapmaking.paint.draft import MapDraft, MapEdit
from game.mapmaking.paint.scenario_file import find_files, scenario_for
from rules.base.errors import BadInput
from rules.base.names import numbered

_GENERATED = re.compile(rf"(?:{'|'.join(TITLES.values())}) \d+")


def unsaved_maps() -> list[Path]:
    """The recovery copies of drafts that were never saved, the latest first."""
    return sorted(user_folder("unsaved").glob("*/*.tmx"), key=lambda path: file_stamp(path) or (), reverse=True)


def free_map_path(name: str) -> Path:
    """An unused path among the Storyteller's own maps."""
    paths = (user_folder("maps") / f"{stem}.tmx" for stem in numbered(_file_name(name), "{} ({})"))
    return next(path for path in paths if not path.exists() and not path.with_suffix(".toml").exists())


def _file_name(name: str) -> str:
    """One that every system allows."""
    name = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "-", name)[:60].strip(". ") or "Map"
    return f"{name} map" if re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", name) else name


class DraftSaver:
    """Saves a draft and its recovery copy. Any thread may call its methods."""

    def __init__(self, draft: MapDraft) -> None:
        self.draft = draft
        origin, self.scenario = draft.file.origin, draft.scenario.origin
        self.name, self._title = origin.stem, draft.scenario.keys.name
        self.recovery_version: MapEdit = draft.version
        self._recovery_folder = _new_recovery_folder()
        self._lock = Lock()
        path = origin if origin.suffix.lower() == ".tmx" else origin.with_suffix(".tmx")
        self.path: Path | None = path  # None until the Storyteller says where it goes
        if origin.is_relative_to(user_folder("unsaved").absolute()):
            self.path, self._recovery_folder, draft.saved = None, origin.parent, None
        elif origin.resolve().is_relative_to(MAPS) or (path != origin and path.exists()):
            self.path = None
        self._stamps = self.stamps_now()

    @property
    def changed_elsewhere(self) -> bool:
        """Whether Tiled, say, has saved the map or the scenario since Wartable last did."""
        return self._stamps != self.stamps_now()

    def save_in_place(self) -> None:
        """A file that Wartable named, among the Storyteller's own maps, takes the name of its battle."""
        assert self.path
        old, old_scenario, title = self.path, self.scenario, self.draft.scenario.keys.name
        stem = re.sub(r" \(\d+\)$", "", old.stem)
        ours = _GENERATED.fullmatch(stem) or stem == _file_name(self._title)
        renamed = title and _file_name(title).casefold() not in (stem.casefold(), old.stem.casefold())
        if not (ours and renamed and old.parent.resolve() == user_folder("maps").resolve()):
            self.save(old)
            return
        self.save(free_map_path(title))
        with suppress(OSError):
            if old_scenario:
                old_scenario.unlink()
            if not any(_uses(scenario, old) for scenario in old.parent.glob("*.toml")):
                old.unlink()

    def save(self, path: Path) -> None:
        with self._lock:
            version = self.draft.version
            scenario = self.scenario if self.scenario and path == self.path else scenario_for(path)
            try:
                self._write(path, scenario)
                self.path, self.scenario, self.name, self.draft.saved = path, scenario, path.stem, version
                self._title = self.draft.scenario.keys.name
            finally:
                self._stamps = self.stamps_now()
        self.delete_recovery_copy()

    def write_recovery_copy(self) -> None:
        with self._lock:
            if self.draft.unsaved and self.recovery_version is not self.draft.version:
                self.recovery_version, path = self.draft.version, self._recovery_folder / f"{self.name}.tmx"
                self._write(path, path.with_suffix(".toml"))

    def delete_recovery_copy(self) -> None:
        with self._lock:
            shutil.rmtree(self._recovery_folder, ignore_errors=True)
            self._recovery_folder, self.recovery_version = _new_recovery_folder(), self.draft.version

    def _write(self, path: Path, scenario: Path) -> None:
        self.draft.file.write(path)
        self.draft.scenario.write(scenario, path)

    def stamps_now(self) -> list[tuple[int, int] | None]:
        return [file_stamp(path) for path in (self.path, self.scenario) if self.path and path]


def _uses(scenario: Path, map_path: Path) -> bool:
    try:
        return find_files(scenario)[0].resolve() == map_path.resolve()
    except BadInput:  # it may, once it is mended
        return True


def _new_recovery_folder() -> Path:
    return user_folder("unsaved") / os.urandom(6).hex()
