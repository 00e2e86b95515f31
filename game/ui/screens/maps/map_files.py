"""Saving from the paint screen, and all that must save first: checking, printing, playing and leaving."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Thread
from time import monotonic

from game.files.folders import user_folder
from game.files.tiled.survey import Problem
from game.mapmaking.paint.draft import MapDraft
from game.mapmaking.paint.saving import DraftSaver, free_map_path
from game.mapmaking.paint.scenario_file import scenario_for
from game.ui.features.print_dialog import print_file
from game.ui.kit.dialogs import Command, Message, ask_first
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.screen import Screen
from game.ui.kit.ui import Handler
from game.ui.screens.maps.problems_dialog import check
from rules.base.errors import BadInput

SPARE_SECONDS = 3


class MapFiles:
    def __init__(self, screen: Screen, draft: MapDraft, checked: Callable[[list[Problem]], object]) -> None:
        self.screen, self.app, self.draft, self._checked = screen, screen.app, draft, checked
        self.saves = DraftSaver(draft)
        self._spare_time = monotonic()
        self._spare_writer = Thread()
        self._last_stamps: object = None

    @property
    def note(self) -> str:
        return "Not saved" if self.draft.unsaved else str(self.saves.path or "Changes are saved as a copy")

    def commands(self) -> list[Command]:
        def with_file(use: Callable[[Path], object]) -> Handler:
            return partial(self._with_file, use)

        return [
            Command(
                "Check",
                with_file(partial(check, self.app, found=self._checked)),
                tip="Saves, and finds what would spoil a battle.",
            ),
            Command("Print…", with_file(partial(print_file, self.app)), tip="Saves, and makes pages at true scale."),
            Command("Save as…", self.save_as),
            Command("Save", self.save, "Ctrl+S"),
            Command(
                "Play",
                with_file(self.app.routes.open),
                tip="Saves, and opens the battle.",
                icon="play",
                style="primary",
            ),
        ]

    def tick(self) -> None:
        draft, saves = self.draft, self.saves
        if draft.editing or self._spare_writer.is_alive() or self.app.jobs:
            return
        if draft.unsaved:
            if saves.recovery_version is not draft.version and monotonic() > self._spare_time + SPARE_SECONDS:
                self._spare_time, self._spare_writer = monotonic(), Thread(target=self.write_recovery_copy)
                self._spare_writer.start()
        elif saves.path and saves.changed_elsewhere and self.app.screen is self.screen:
            tried, self._last_stamps = self._last_stamps, saves.stamps_now()
            if tried != self._last_stamps:  # if the new file is broken, this one stays until the next
                self.app.routes.paint(saves.scenario or saves.path)

    def save(self, then: Handler | None = None) -> None:
        path = self.saves.path
        if not path:
            self.save_as(then)
        elif self.saves.changed_elsewhere:
            choices = [
                Command("Cancel", lambda: None),
                Command("Replace it", partial(self._write, then, path), style="danger"),
                Command("Save as…", partial(self.save_as, then), "Enter", style="primary"),
            ]
            words = f"{path.name} or its scenario has been saved by another program since you opened it here."
            self.app.push(Message(self.app, "The map has changed", words, choices))
        else:
            self._write(then, None)

    def save_as(self, then: Handler | None = None) -> None:
        path = self.saves.path or free_map_path(self.draft.scenario.keys.name or self.saves.name)
        with suppress(OSError):
            user_folder("maps").mkdir(parents=True, exist_ok=True)
        self.app.push(
            FileDialog(self.app, "Save the map", [".tmx"], partial(self._write_new, then), path.name, path.parent)
        )

    def leave(self, then: Handler) -> None:
        def discard() -> None:
            self.saves.delete_recovery_copy()
            then()

        self.draft.finish()
        if self.draft.unsaved:
            choices = [
                Command("Keep painting", lambda: None),
                Command("Discard", discard, style="danger"),
                Command("Save", partial(self.save, then), "Enter", style="primary"),
            ]
            self.app.push(
                Message(self.app, "Save this map?", f"{self.saves.name} has changes that are not saved.", choices)
            )
        else:
            discard()

    def _with_file(self, use: Callable[[Path], object]) -> None:
        def go() -> None:
            use(self.saves.scenario or self.draft.file.origin)

        if self.draft.unsaved:
            self.save(go)
        else:
            go()

    def _write_new(self, then: Handler | None, path: Path) -> None:
        scenario, write = scenario_for(path), partial(self._write, then, path)
        if path != self.saves.path and scenario.exists():
            words = f"{scenario.name} holds that map's armies, and would be replaced too."
            ask_first(self.app, "Replace its scenario?", words, "Replace", write)
        else:
            write()

    def _write(self, then: Handler | None, path: Path | None) -> None:
        """With no `path`, where it is."""

        def done(_: None) -> None:
            if then:
                then()
            else:
                self.app.toast(f"Saved {self.saves.name}.tmx and its scenario.")

        self.draft.finish()
        self.app.start_job(
            "Saving the map", lambda job: self.saves.save(path) if path else self.saves.save_in_place(), done
        )

    def write_recovery_copy(self) -> None:
        with suppress(BadInput):  # Save says what is wrong with the disk, and the painting is still here
            self.saves.write_recovery_copy()
