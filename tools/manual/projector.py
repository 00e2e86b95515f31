"""Redraws docs/pictures/projector-*.png: both windows after an attack, with fog and a hidden unit."""

from game.session.opening import open_battle
from game.table.battle.screen import BattleScreen
from game.table.projector.feature import Projecting
from rules import play
from rules.fog import SetFog
from rules.overrides import Edit
from tools.manual.battle import play_to_an_area_attack
from tools.manual.darkroom import save, settle, window


def main() -> None:
    with window() as app:
        app.push(table := BattleScreen(app, open_battle(None)))
        projector = table.feature(Projecting).projector
        projector.open()
        app.draw()
        table.map_view.viewport.fit()
        table.session.submit(SetFog(mode="sight", sight=6))
        play_to_an_area_attack(table)
        table.session.submit(Edit(unit="Rearguard", values={"hidden": True}))
        assert table.selection.plan and table.selection.plan.action and projector.output
        table.session.commit(play.resolve(table.session.battle, table.selection.plan.action))
        settle(app, lambda: projector.show.due is not None)
        save(app.window.get_surface(), "projector-storyteller.png")
        save(projector.output.window.get_surface(), "projector-players.png")


if __name__ == "__main__":
    main()
