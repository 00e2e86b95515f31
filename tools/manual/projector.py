"""Redraws docs/pictures/projector-*.png: both windows after an attack, with fog and a hidden unit."""

from game.session.opening import open_battle
from game.ui.features.projector.controls import ProjectorControls
from game.ui.screens.battle import BattleScreen
from rules import play
from rules.actions.fog import SetFog
from rules.actions.overrides import Edit
from tools.manual.battle import play_to_an_area_attack
from tools.manual.screenshots import save, settle, window


def main() -> None:
    with window() as app:
        app.push(screen := BattleScreen(app, open_battle(None)))
        projector = screen.feature(ProjectorControls).projector
        projector.open()
        app.draw()
        screen.map_view.viewport.fit()
        screen.session.submit(SetFog(mode="sight", sight=6))
        play_to_an_area_attack(screen)
        screen.session.submit(Edit(unit="Rearguard", values={"hidden": True}))
        assert screen.selection.plan and screen.selection.plan.action and projector.output
        screen.session.commit(play.resolve(screen.session.battle, screen.selection.plan.action))
        settle(app, lambda: projector.picture.due is not None)
        save(app.window.get_surface(), "projector-storyteller.png")
        save(projector.output.window.get_surface(), "projector-players.png")


if __name__ == "__main__":
    main()
