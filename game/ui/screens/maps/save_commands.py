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

RECOVERY_SECONDS = 3


class SaveCommands:
    def __init__(self, screen: Screen, draft: MapDraft, checked: Callable[[list[Problem]], object]) -> None:
        self.screen, self.app, self.draft, self._checked = screen, screen.app, draft, checked
        self.saver = DraftSaver(draft)
        self._recovery_time = monotonic()
        self._recovery_writer = Thread()
        self._last_stamps: object = None

    @property
    def note(self) -> str:
        return "Not saved" if self.draft.unsaved else str(self.saver.path or "Changes are saved as a copy")

    def commands(self) -> list[Command]:
        checking = partial(self._with_file, partial(check, self.app, found=self._checked))
        printing = partial(self._with_file, partial(print_file, self.app))
        playing = partial(self._with_file, self.app.routes.open)
        return [
            Command("Check", checking, tip="Saves, and finds what would spoil a battle."),
            Command("Print…", printing, tip="Saves, and makes pages at true scale."),
            Command("Save as…", self.save_as),
            Command("Save", self.save, "Ctrl+S"),
            Command("Play", playing, tip="Saves, and opens the battle.", icon="play", style="primary"),
        ]

    def tick(self) -> None:
        draft, saver = self.draft, self.saver
        if draft.editing or self._recovery_writer.is_alive() or self.app.jobs:
            return
        if draft.unsaved:
            if saver.recovery_version is not draft.version and monotonic() > self._recovery_time + RECOVERY_SECONDS:
                self._recovery_time, self._recovery_writer = monotonic(), Thread(target=self.write_recovery_copy)
                self._recovery_writer.start()
        elif saver.path and saver.changed_elsewhere and self.app.screen is self.screen:
            tried, self._last_stamps = self._last_stamps, saver.stamps_now()
            if tried != self._last_stamps:  # if the new file is broken, this one stays until the next
                self.app.routes.paint(saver.scenario or saver.path)

    def save(self, then: Handler | None = None) -> None:
        path = self.saver.path
        if not path:
            self.save_as(then)
        elif self.saver.changed_elsewhere:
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
        path = self.saver.path or free_map_path(self.draft.scenario.keys.name or self.saver.name)
        with suppress(OSError):
            user_folder("maps").mkdir(parents=True, exist_ok=True)
        self.app.push(
            FileDialog(self.app, "Save the map", [".tmx"], partial(self._write_new, then), path.name, path.parent)
        )

    def leave(self, then: Handler) -> None:
        def discard() -> None:
            self.saver.delete_recovery_copy()
            then()

        self.draft.finish()
        if self.draft.unsaved:
            choices = [
                Command("Keep painting", lambda: None),
                Command("Discard", discard, style="danger"),
                Command("Save", partial(self.save, then), "Enter", style="primary"),
            ]
            self.app.push(
                Message(self.app, "Save this map?", f"{self.saver.name} has changes that are not saved.", choices)
            )
        else:
            discard()

    def _with_file(self, use: Callable[[Path], object]) -> None:
        def go() -> None:
            use(self.saver.scenario or self.draft.file.origin)

        if self.draft.unsaved:
            self.save(go)
        else:
            go()

    def _write_new(self, then: Handler | None, path: Path) -> None:
        scenario, write = scenario_for(path), partial(self._write, then, path)
        if path != self.saver.path and scenario.exists():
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
                self.app.toast(f"Saved {self.saver.name}.tmx and its scenario.")

        self.draft.finish()
        self.app.start_job(
            "Saving the map", lambda job: self.saver.save(path) if path else self.saver.save_in_place(), done
        )

    def write_recovery_copy(self) -> None:
        with suppress(BadInput):  # Save says what is wrong with the disk, and the painting is still here
            self.saver.write_recovery_copy()
