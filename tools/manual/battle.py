"""Redraws docs/pictures/battle.png: the first shipped battle, played up to an area attack."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame
from PIL import Image

from game.files.opening import open_battle
from game.table.app import App
from game.table.battle.screen import BattleScreen
from rules import play

PICTURE = Path(__file__).resolve().parents[2] / "docs" / "pictures" / "battle.png"
SIZE = (1600, 900)
TURNS: dict[str, list[dict[str, object]]] = {
    "Third Dragon": [{"do": "move", "to": [11, 10]}, {"do": "attack"}],
    "Ilsabet": [{"do": "move", "to": [12, 9]}, {"do": "attack", "target": "Ashen Horde"}],
    "Cinder Riders": [{"do": "move", "to": [14, 5]}],
    "Korrag": [{"do": "order", "target": "Ashen Horde"}],
}


def play_to_an_area_attack(table: BattleScreen) -> None:
    while (name := table.battle.unit(table.battle.turn or "").name) != "Ashen Horde":
        for keys in [*({"unit": name, **keys} for keys in TURNS.get(name, ())), {"do": "end_turn"}]:
            table.commit(play.resolve(table.battle, play.read_action(table.battle.system, keys)))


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
