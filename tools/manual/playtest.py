"""Redraws docs/pictures/playtest-*.png, and reprints the results that docs/playtesting.md quotes."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

from game.session.opening import open_battle
from game.ui.features.computer_controls import ComputerControls
from game.ui.features.timeline import Timeline
from game.ui.screens.battle import BattleScreen
from game.ui.shell.app import App
from rules.actions.settings import HandOver
from rules.simulation.playout import replay
from rules.simulation.whatifs import with_stratagem
from tools.manual.screenshots import DOCS, save, scratch_home, settle, window

PAGE = DOCS / "playtesting.md"
EXAMPLE = re.compile(r"(```sh\n([^`]*)```\n\n```text\n)(\w+)[^`]*```")


def photograph(app: App, name: str, top: int = 0, bottom: int = 768) -> None:
    settle(app)
    save(app.ui.surface.subsurface(0, top, app.ui.surface.width, bottom - top), f"playtest-{name}.png")


def draw_pictures(app: App) -> None:
    app.push(battle_screen := BattleScreen(app, open_battle("ford")))
    screen = battle_screen.open_playtest()
    screen.playtest.apply(with_stratagem(battle_screen.session.battle, "pincer attack", "Legion"))
    photograph(app, "outcome")
    varying = screen.playtest.trait_picker
    assert varying
    varying.choose("Horde", next(trait for trait in varying.traits if trait.key == "might"))
    screen.playtest.balance(varying.side, varying.what_ifs)
    screen.questions.varying = True
    photograph(app, "balance", bottom=524)
    screen.close()

    battle_screen.session.autosave.history = replay(battle_screen.session.history.at(0), 7, 1)
    last = battle_screen.session.history.head
    battle_screen.session.go_to(last // 4)
    battle_screen.session.submit(HandOver(side="Legion", computer=False))
    battle_screen.session.go_to(last)
    battle_screen.session.go_to(last // 2)
    battle_screen.feature(Timeline).shown = battle_screen.feature(ComputerControls).shown = True
    photograph(app, "timeline", top=604)


def reprint_results(folder: Path) -> None:
    """Each text block is the table, from the last command before it, whose heading it begins with."""

    def rerun(example: re.Match[str]) -> str:
        for line in example[2].splitlines():
            command = [sys.executable, "-m", "tools.cli", *shlex.split(line)[1:]]
            printed = subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, encoding="utf-8")
        parts = printed.stdout.strip().split("\n\n")
        first = next(index for index, part in enumerate(parts) if part.startswith(example[3]))
        quoted = re.sub(r" +$", "", "\n\n".join(parts[first : first + 2]), flags=re.MULTILINE)
        return f"{example[1]}{quoted}\n```"

    page = PAGE.read_text("utf-8")
    for name, text in re.findall(r"`([\w.]+)`:\n\n```json\n([^`]*)```", page):
        (folder / name).write_text(text, "utf-8")
    PAGE.write_text(EXAMPLE.sub(rerun, page), "utf-8")


def main() -> None:
    with window() as app:
        draw_pictures(app)
    with scratch_home() as folder:
        reprint_results(folder)


if __name__ == "__main__":
    main()
