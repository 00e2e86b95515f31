"""Redraws docs/pictures/projector-*.png: both windows after an attack, with fog and a hidden unit."""

import os
from tempfile import TemporaryDirectory
from time import sleep

from PIL import Image

from game.files.opening import open_battle
from game.render.stills import as_image
from game.table.app import App
from game.table.battle.screen import BattleScreen
from game.table.projector.feature import Projecting
from rules import play
from rules.fog import SetFog
from rules.overrides import Edit
from tools.manual.battle import PICTURE, play_to_an_area_attack


def main() -> None:
    with TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", WARTABLE_HOME=home)
        app = App((1366, 768), strict=True)
        app.push(table := BattleScreen(app, open_battle(None)))
        projector = table.feature(Projecting)
        projector.open()
        app.draw()
        table.viewport.fit()
        table.act(SetFog(mode="sight", sight=6))
        play_to_an_area_attack(table)
        table.act(Edit(unit="Rearguard", values={"hidden": True}))
        assert table.plan and table.plan.action and projector.output
        table.commit(play.resolve(table.battle, table.plan.action))
        app.toasts.showing.clear()
        while app.tick() or app.dirty or projector.show.due is not None:
            app.draw()
            sleep(0.02)
        for name, window in (("storyteller", app.window), ("players", projector.output.window)):
            picture = as_image(window.get_surface()).quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=4)
            picture.save(PICTURE.with_name(f"projector-{name}.png"), optimize=True)
        app.close()


if __name__ == "__main__":
    main()
