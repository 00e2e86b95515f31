"""The built app's window, driven from outside and judged by its files, its processes and its pages."""

import json
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import Popen
from time import sleep

import pypdfium2
from PIL import Image

from game.files.saves.database import manifest_of, reading
from game.playtest.runner import cores
from tools.package.check_commands import check_page, saved_battle, serving
from tools.package.folders import ROOT
from tools.package.installed import Installed, fetch
from tools.package.x_desktop import Desktop, new_desktop, wait_for

WIDTH, HEIGHT = 1366, 768
PLAYER = "Ilsabet"


def check_window(app: Installed, pictures: Path) -> None:
    battle = saved_battle(app, "the ford", do="take_turn", unit=PLAYER)  # so that the computer waits
    other = saved_battle(app, "the gate", "winter-gate")
    with serving(app, battle) as links:  # the window will give the same ones
        check_page(links["watch"])
    with new_desktop(WIDTH, HEIGHT) as desktop:
        app.environment |= {"DISPLAY": desktop.name, "WARTABLE_WINDOW": f"{WIDTH}x{HEIGHT}"}
        with app.running("Wartable", battle) as process:
            user = User(app, desktop, process, pictures)
            try:
                user.play(battle)
                user.open_players_window()
                user.play_from_a_phone(battle, links["watch"], links["seats"][PLAYER])
                user.print_map()
                user.playtest()
                user.drop_battle(other)
                user.import_picture()
                user.check_libraries()
            finally:
                desktop.screenshot(pictures / "last.png")
        (damaged := app.folder / "damaged.battle").write_bytes(b"not a battle")
        with app.running("Wartable", damaged) as process:
            user = User(app, desktop, process, pictures)
            user.turn_to("^Wartable$")
            assert process.poll() is None
            user.passed("a damaged file")


class User:
    def __init__(self, app: Installed, desktop: Desktop, process: Popen[str], pictures: Path) -> None:
        self.app, self.desktop, self.pictures = app, desktop, pictures
        self.process = Path(f"/proc/{process.pid}")

    def play(self, battle: Path) -> None:
        self.turn_to("^The Ford")
        before = _step(battle)
        self.press("space")
        wait_for("the turn to be saved", lambda: _step(battle) > before)
        self.press("ctrl+z")
        wait_for("the undo to be saved", lambda: _step(battle) == before)
        self.passed("a battle given as an argument")

    def open_players_window(self) -> None:
        self.press("F2")
        self.desktop.window("players")
        self.passed("the players' window")
        self.press("F2")

    def play_from_a_phone(self, battle: Path, watch: str, seat: str) -> None:
        self.find("invite the players")
        self.press("Return")
        check_page(watch)
        before, page = _step(battle), json.loads(fetch(f"{seat}/view.json"))
        end = next(each for each in _buttons(page["panel"]) if each["label"] == "End turn")
        fetch(f"{seat}/act", json.dumps({"do": "press", "version": page["version"], "id": end["id"]}).encode())
        wait_for("the phone's act", lambda: _step(battle) > before)
        self.passed("a phone")
        self.find("stop the phones")

    def print_map(self) -> None:
        self.find("print the map")
        self.press("Return")
        self.press("ctrl+a", typed=str(pages := self.app.folder.parent / "pages.pdf"), then="Return")
        wait_for("the pages", pages.exists)
        assert len(pypdfium2.PdfDocument(pages)) > 4
        self.passed("a print")

    def playtest(self) -> None:
        self.desktop.xdotool("key", "F9")
        wait_for("a worker on every core", lambda: len(self.workers()) >= cores())
        wait_for("the playtest to end", lambda: not self.workers())
        self.passed(f"a playtest on {cores()} cores")

    def drop_battle(self, battle: Path) -> None:
        self.desktop.drop(battle, self.desktop.window("Wartable$"))
        self.turn_to("Winter Gate")
        self.passed("a battle dropped on the window")

    def import_picture(self) -> None:
        with Image.open(self.pictures / "a phone.png") as field:
            field.resize((1200, 800)).save(picture := self.app.folder / "field 30x20.webp")
        self.desktop.drop(picture, self.desktop.window("Wartable$"))
        self.turn_to("^Import")
        self.press("Return")
        wait_for("the map", lambda: list(self.app.home.glob("maps/**/*.tmx")))
        self.passed("an import")

    def check_libraries(self) -> None:
        loaded = (self.process / "maps").read_text("utf-8")
        assert f"{self.app.folder}" in loaded and f"{sys.base_prefix}/lib/python" not in loaded
        assert str(ROOT) not in loaded and "site-packages" not in loaded
        self.app.passed("it loaded nothing from a Python")

    def workers(self) -> list[str]:
        found = []
        for task in self.process.glob("task/*"):
            with suppress(OSError):  # it may have just ended
                children = (task / "children").read_text().split()
                found += [each for each in children if b"-fork" in Path(f"/proc/{each}/cmdline").read_bytes()]
        return found

    def turn_to(self, title: str) -> None:
        self.desktop.xdotool("windowfocus", self.desktop.window(title))
        self.rest()

    def find(self, command: str) -> None:
        self.press("slash", typed=command, then="Return")

    def press(self, key: str, typed: str = "", then: str = "") -> None:
        self.desktop.xdotool("windowfocus", self.desktop.window("· Wartable$|^Wartable$"))
        for how, what in (("key", key), ("type", typed), ("key", then)):
            if what:
                self.desktop.xdotool(how, what)
                self.rest()

    def rest(self) -> None:
        """Until the program mostly sleeps. Unlike its time on a core, that does not depend on what else is running."""
        wait_for("the window to rest", lambda: sum(self._is_running() for _ in range(20)) < 8)

    def passed(self, what: str) -> None:
        self.rest()
        self.desktop.screenshot(self.pictures / f"{what}.png")
        self.app.passed(what)

    def _is_running(self) -> bool:
        sleep(0.02)
        with suppress(OSError):
            return any(stat.read_text().rpartition(") ")[2][0] in "RD" for stat in self.process.glob("task/*/stat"))
        return True


def _step(battle: Path) -> int:
    with reading(battle) as database:
        return manifest_of(database).head


def _buttons(panel: dict[str, list[dict[str, str]]]) -> list[dict[str, str]]:
    return [each for part in ("row", "lines", "footer") for each in panel.get(part, ())]
