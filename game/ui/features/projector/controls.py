"""The projector's place in the battle screen: its keys, its menu, and its bounds on the map."""

from collections.abc import Sequence
from functools import partial

from game.render.effects.motion import AnimationAmount
from game.ui.battle.context import BattleContext
from game.ui.battle.feature import Feature
from game.ui.features.autopilot import Autopilot
from game.ui.features.projector.auto_camera import CameraMode
from game.ui.features.projector.preview_sharing import Shared
from game.ui.features.projector.projector import Projector
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, divided, one_of
from game.ui.kit.screen import opens
from game.ui.kit.ui import Ui
from rules.actions.settings import SetPlayers
from rules.actions.turns import Begin
from rules.engine.step import Step
from rules.model.battle import Battle

AIMS: dict[str, CameraMode] = {"Frame the action": "frame", "Follow my view": "follow", "Lock the camera": "lock"}
AMOUNTS: dict[str, AnimationAmount] = {"Full animation": "full", "Brief animation": "brief", "No animation": "off"}
SHARES: dict[str, Shared] = {
    "Share the players' previews": "players",
    "Share their enemies' too": "all",
    "Share no previews": "none",
}


class ProjectorControls(Feature):
    def __init__(self, context: BattleContext, projector: Projector, autopilot: Autopilot) -> None:
        super().__init__(context)
        self.projector, self.autopilot = projector, autopilot

    def tools(self) -> Sequence[Command]:
        toggle, is_open = self.projector.toggle, bool(self.projector.output)
        return [Command("Players' window", toggle, "F2", "for a projector or a TV", "screen", on=is_open)]

    def menus(self) -> dict[str, Sequence[Command | None]]:
        picture = self.projector.picture
        window = [
            Command("Players' window", self.projector.toggle, "F2", on=bool(self.projector.output)),
            Command("Freeze the picture", self.projector.freeze, "F3", on=picture.frozen),
            Command("Black out", self.projector.black_out, "F4", on=picture.blacked_out),
            Command("Players' view in this window", self.take_over, "F5", "F5 or Esc comes back."),
        ]
        set_up = Command("Set up the table…", self._set_up, icon="ruler")
        shares = one_of(SHARES, picture.sharing.whose, partial(setattr, picture.sharing, "whose"))
        return {
            "View": one_of(AMOUNTS, self.projector.setup.animation, self.projector.animate),
            "Projector": divided([window, self._aims(), shares, self._sides(), [set_up]]),
        }

    def take_over(self) -> None:
        from game.ui.features.projector.players_screen import PlayersScreen

        self.projector.ask_sides(opens(PlayersScreen, self.projector, self.autopilot))

    def draw_overlay(self, ui: Ui, field: Box) -> None:
        if self.projector.output:
            from game.ui.features.projector.bounds import draw_bounds

            self.projector.output.update()
            for key, nudge in self.projector.nudges().items():
                ui.bind(key, nudge)
            draw_bounds(ui, field, self.map_view.camera, self.projector.picture, self.projector.setup.true_scale)

    def tick(self) -> bool:
        self.projector.follow_displays()
        self.projector.resume()
        return False

    def prefetch(self, battle: Battle) -> None:
        if self.projector.output:
            self.projector.picture.sharing.prefetch(battle, self.selection.id)

    def changed(self, step: Step | None) -> None:
        self.projector.picture.changed(step)
        # it may have opened on an empty field
        if self.projector.output and step and isinstance(step.action, Begin):
            self.projector.ask_sides(self.app.redraw)

    def closed(self) -> None:
        self.projector.close()

    def _set_up(self) -> None:
        from game.ui.features.projector.setup_dialog import SetupDialog

        self.app.push(SetupDialog(self.projector))

    def _aims(self) -> list[Command]:
        if self.projector.setup.true_scale:
            return [Command(label, None, tip="It is at true scale.") for label in AIMS]
        return one_of(AIMS, self.projector.picture.auto_camera.aim, self.projector.aim)

    def _sides(self) -> list[Command]:
        battle = self.session.battle
        return [
            Command(f"The players are {name}", partial(self._take_side, name), on=name in battle.players)
            for name in [side.name for side in battle.sides[:8]]
        ]

    def _take_side(self, side: str) -> None:
        battle = self.session.battle
        players = set(battle.players) ^ {side}
        self.session.submit(SetPlayers(sides=tuple(each.name for each in battle.sides if each.name in players)))
