"""Redraws docs/pictures/playtest-*.png, and reprints the results that docs/playtesting.md quotes."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import sleep

from PIL import Image

from game.files.opening import open_battle
from game.render.stills import as_image
from game.table.app import App
from game.table.battle.screen import BattleScreen
from game.table.playtest.computer import Computer
from game.table.playtest.questions import BALANCE
from game.table.playtest.screen import PlaytestScreen
from game.table.playtest.timeline import Timeline
from rules.overrides import HandOver
from rules.playtest.simulation import replay
from rules.playtest.whatifs import with_stratagem
from tools.manual.battle import PICTURE

PAGE = PICTURE.parents[1] / "playtesting.md"
EXAMPLE = re.compile(r"(```sh\n([^`]*)```\n\n```text\n)(\w+)[^`]*```")


def settle(app: App) -> None:
    while app.tick() or app.dirty or app.jobs:
        app.toasts.showing.clear()
        app.draw()
        sleep(0.05)


def photograph(app: App, name: str, top: int = 0, bottom: int = 768) -> None:
    settle(app)
    picture = as_image(app.ui.surface).crop((0, top, app.ui.surface.width, bottom))
    picture = picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=4)
    picture.save(PICTURE.with_name(f"playtest-{name}.png"), optimize=True)


def draw_pictures() -> None:
    app = App((1366, 768), strict=True)
    app.push(table := BattleScreen(app, open_battle("ford")))
    (screen := PlaytestScreen(table)).open()
    screen.apply(with_stratagem(table.battle, "pincer attack", "Legion"))
    photograph(app, "outcome")
    varying = screen.questions.varying
    assert varying
    varying.choose(table.battle.unit("Cinder Riders").id, varying.trait)
    screen.ask(BALANCE, varying.what_ifs, varying.side)
    photograph(app, "balance", bottom=524)
    screen.close()

    table.opened.history = replay(table.history.at(0), 7, 1)
    last = table.history.head
    table.go_to(last // 4)
    table.act(HandOver(side="Legion", computer=False))
    table.go_to(last)
    table.go_to(last // 2)
    table.feature(Timeline).shown = table.feature(Computer).shown = True
    photograph(app, "timeline", top=604)
    app.close()


def reprint_results(folder: Path) -> None:
    """Each text block is the table, from the last command before it, whose heading it begins with."""

    def rerun(example: re.Match[str]) -> str:
        for line in example[2].splitlines():
            command = [
                sys.executable,
                "-c",
                "from tools.cli.main import main; main()",
                *shlex.split(line)[1:],
            ]
            printed = subprocess.run(
                command, cwd=folder, check=True, stdout=subprocess.PIPE, encoding="utf-8"
            )
        parts = printed.stdout.strip().split("\n\n")
        first = next(index for index, part in enumerate(parts) if part.startswith(example[3]))
        quoted = re.sub(r" +$", "", "\n\n".join(parts[first : first + 2]), flags=re.MULTILINE)
        return f"{example[1]}{quoted}\n```"

    page = PAGE.read_text("utf-8")
    for name, text in re.findall(r"`([\w.]+)`:\n\n```json\n([^`]*)```", page):
        (folder / name).write_text(text, "utf-8")
    PAGE.write_text(EXAMPLE.sub(rerun, page), "utf-8")


def main() -> None:
    with TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", WARTABLE_HOME=home)
        draw_pictures()
        reprint_results(Path(home))


if __name__ == "__main__":
    main()
