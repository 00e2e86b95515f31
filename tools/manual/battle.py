"""Redraws docs/pictures/battle.png: the first shipped battle, played by the computer up to an area attack."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame
from PIL import Image

from game.files.opening import open_battle
from game.table.app import App
from game.table.battle.screen import BattleScreen
from rules.playtest.opponent import play_turn

PICTURE = Path(__file__).resolve().parents[2] / "docs" / "pictures" / "battle.png"
SIZE = (1600, 900)


def play_to_an_area_attack(table: BattleScreen) -> None:
    while not table.battle.outcome:
        for step in play_turn(table.battle):
            table.commit(step)
            if table.forecast and len(table.forecast.targets) > 1:
                return


def main() -> None:
    with TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", WARTABLE_HOME=home)
        app = App(SIZE, strict=True)
        app.push(table := BattleScreen(app, open_battle(None)))
        app.draw()
        play_to_an_area_attack(table)
        table.scene.stop()
        while app.tick() or app.dirty:
            app.draw()
        picture = Image.frombytes("RGB", SIZE, pygame.image.tobytes(app.ui.surface, "RGB"))
        picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=4).save(PICTURE, optimize=True)
        app.close()


if __name__ == "__main__":
    main()
