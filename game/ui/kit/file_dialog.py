"""Choosing a file to open or to write."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import platformdirs

from game.files.folders import user_folder
from game.render import theme
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Dialog, ask_first
from game.ui.kit.entry import Entry
from game.ui.kit.screen import Host
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import ROW, Scroll, button, entry, row, scrolling
from rules.base.errors import BadInput


class FileDialog(Dialog):
    """With `save_as`, a suggested name, it asks where to write. `done` may raise BadInput to ask again."""

    width, height = 760, 440

    def __init__(
        self,
        app: Host,
        heading: str,
        suffixes: Sequence[str],
        done: Callable[[Path], object],
        save_as: str = "",
        folder: Path | None = None,
    ) -> None:
        super().__init__(app)
        self.heading, self.suffixes, self.done, self.saving = heading, tuple(suffixes), done, bool(save_as)
        self.name = Entry("".join("-" if c in '<>:"/\\|?*' else c for c in save_as))
        self.places = _places()
        self.enter(next(f for f in (folder, app.folder, Path.cwd()) if f and os.path.isdir(f)))  # noqa: PTH112
        app.focus(self.name)

    def enter(self, folder: Path) -> None:
        self.folder, self.list, self.problem = folder.absolute(), Scroll(), ""
        self.contents: list[tuple[bool, str]] = []
        try:
            with os.scandir(folder) as found:
                named = [(not item.is_dir(), item.name) for item in found if not item.name.startswith(".")]
        except OSError as error:
            self.problem = f"{folder}: {error.strerror}"
            return
        wanted = [(file, name) for file, name in named if not file or name.lower().endswith(self.suffixes)]
        self.contents = sorted(wanted, key=lambda item: (item[0], item[1].casefold()))

    def body(self, ui: Ui, page: Box) -> None:
        places = page.cut_left(150, 14)
        for name, folder in self.places.items():
            line = row(ui, places.cut_top(30, 2), name, partial(self.enter, folder), chosen=folder == self.folder)
            ui.text(line, name)
        top = page.cut_top(ROW, 8)
        button(ui, top.cut_left(ROW, 10), "Up a folder", partial(self.enter, self.folder.parent), icon="up")
        ui.text(top, " › ".join(self.folder.parts[-4:]), colour=theme.MUTED)
        entry(ui, page.cut_bottom(34, 10), "File name", self.name, "A file's name, or its whole path")
        ui.fill(page, theme.BACKDROP, 8)
        if not self.contents:
            ui.text(page, f"No {', '.join(self.suffixes)} files here", colour=theme.FAINT, align="centre")
        with scrolling(ui, page.padded(10, 6), self.list) as rows:
            for is_file, name in self.contents:
                if ui.visible(box := rows.cut_top(28)):
                    click = partial(self.pick, name) if is_file else partial(self.enter, self.folder / name)
                    line = row(ui, box, name, click, chosen=name == self.name.value)
                    icon, colour = ("file", theme.MUTED) if is_file else ("folder", theme.GOLD)
                    ui.icon(line.cut_left(16, 8), icon, colour)
                    ui.text(line, name)

    def buttons(self) -> Sequence[Command]:
        accept = self.accept if self.name.value.strip() else None
        label = "Save" if self.saving else "Open"
        return [Command("Cancel", self.cancel), Command(label, accept, "Enter", style="primary")]

    def pick(self, name: str) -> None:
        """A second click opens it."""
        if name == self.name.value:
            self.accept()
        self.name.set(name)

    def dropped(self, path: Path) -> None:
        self.name.set(str(path))
        self.accept()

    def accept(self) -> None:
        # os.path, because pathlib raises on a name that is too long or an unknown ~user.
        path = self.folder / os.path.expanduser(self.name.value.strip().strip('"'))  # noqa: PTH111
        if os.path.isdir(path):  # noqa: PTH112
            self.name.set("")
            self.enter(path.resolve())
            return
        if self.saving and path.suffix.lower() not in self.suffixes:
            path = path.with_name(path.name + self.suffixes[0])
        finish = partial(self.attempt, partial(self.finish, path))
        if self.saving and os.path.exists(path):  # noqa: PTH110
            ask_first(self.app, "Replace this file?", f"{path.name} already exists.", "Replace", finish)
        else:
            finish()

    def finish(self, path: Path) -> None:
        try:
            if not self.saving:
                path.stat()
            self.app.folder = path.parent
            self.done(path)
        except OSError as error:
            raise BadInput(f"{path}: {error.strerror}") from error


def _places() -> dict[str, Path]:
    places = {
        "Home": Path.home(),
        "Desktop": platformdirs.user_desktop_path(),
        "Documents": platformdirs.user_documents_path(),
        "Downloads": platformdirs.user_downloads_path(),
        "Pictures": platformdirs.user_pictures_path(),
        "My battles": user_folder("battles"),
        "My maps": user_folder("maps"),
    }
    if os.name == "nt":
        places |= {f"{letter}:": Path(f"{letter}:/") for letter in "CDEFGH"}
    return {name: folder for name, folder in places.items() if os.path.isdir(folder)}  # noqa: PTH112
