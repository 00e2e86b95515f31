"""The computer's plan in the Storyteller's window: its arrows, each side's temper, and orders for single units."""

from collections.abc import Sequence
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from msgspec.structs import replace

from game.render import theme
from game.render.pens import arrow, caption, note
from game.ui.battle.context import BattleContext
from game.ui.battle.feature import Feature
from game.ui.features.order_mode import OrderMode, new_order, zone_names
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Menu, divided
from game.ui.kit.ui import Ui
from rules.actions.moves import Deploy
from rules.actions.orders import SetOrder, SetTemper
from rules.base.words import capitalised
from rules.engine.step import Step
from rules.field.squares import Square
from rules.mechanics.orders import describe_order, order_in_force
from rules.model.sides import Heraldry, Temper
from rules.model.unit import Unit
from rules.views.view import view_of

if TYPE_CHECKING:
    from rules.opponent.arrows import Arrow

TEMPERS: dict[Temper, str] = {
    "cautious": "Waits longer, picks its fights, and soon leaves a lost field.",
    "steady": "Keeps a line, screens its shooters, and fights while there is hope.",
    "reckless": "Charges at once, each unit for itself, and never retreats.",
}
THINKING = 0.015  # seconds of a frame
ROUNDS_OFFERED = 12
SMOOTHING = 2  # squares of a route between the bends of its arrow
# From a point of the arrow, in the label's own widths and heights. Any further, and it seems another's.
LABEL_OFFSETS = [(across, down) for down in (1, -1, 0) for across in (0, 0.5, -0.5)]


class PlanControls(Feature):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self.shown = False
        self.arrows: dict[str, Arrow] = {}
        self._stale: list[Unit] = []
        self.changed(None)

    def menus(self) -> dict[str, Sequence[Command | None]]:
        battle, tip = self.session.battle, "An arrow for each unit that it would play. The players never see them."
        lines = [Command("Show the computer's plan", self._toggle, tip=tip, on=self.shown)]
        for side in battle.sides:
            lines.append(Command(f"Temper of {side.name}: {side.temper}…", partial(self._choose_temper, side.name)))
        for side in battle.sides if battle.deploying else ():
            lines.append(Command(f"Let the computer deploy {side.name}", partial(self._deploy, side.name)))
        return {"Playtest": lines}

    def unit_menu(self, unit: str) -> Sequence[Command]:
        battle, chosen = self.session.battle, self.session.battle.units[unit]
        if chosen.state != "fighting":
            return ()
        order = order_in_force(battle, chosen)
        label = f"Standing order: {describe_order(battle, order) if order else 'none'}…"
        return [
            Command(label, partial(self._choose_order, chosen), tip="The computer obeys it, here and in playtests.")
        ]

    def changed(self, step: Step | None) -> None:
        """The plan is for the units that the computer plays or that have orders. If it plays none, it is for all."""
        battle = self.session.battle
        units = [
            unit for unit in battle.on_field() if unit.state == "fighting" and not (unit.bystander or unit.attached)
        ]
        everyone = not any(unit.computer for unit in units)
        played = [unit for unit in units if unit.computer or unit.standing_order or (everyone and not unit.player)]
        self._stale = [] if battle.outcome or not self.shown else played
        wanted = {unit.id for unit in self._stale}
        self.arrows = {id: each for id, each in self.arrows.items() if id in wanted}

    def tick(self) -> bool:
        """A few arrows in each frame, so that a great army never stalls the window."""
        busy, until = bool(self._stale), monotonic() + THINKING
        while self._stale and monotonic() < until:
            from rules.opponent.arrows import arrow_of

            unit = self._stale.pop()
            self.arrows[unit.id] = arrow_of(self.session.battle, unit)
        return busy

    def draw_overlay(self, ui: Ui, field: Box) -> None:
        battle, camera = self.session.battle, self.map_view.camera
        for id, each in self.arrows.items():
            colour = theme.side_colour(view_of(battle).heraldry.get(battle.units[id].side, Heraldry()))
            if len(each.path) > 1:
                points = [camera.centre_of(square) for square in _bends(each.path)]
                arrow(ui.surface, points, theme.mix(colour, theme.INK, 0.3), min(ui.px(5), max(2.5, camera.scale / 9)))
        if self.arrows:
            self._draw_reasons(ui)

    def _draw_reasons(self, ui: Ui) -> None:
        """Each beside its arrow, clear of units and names. One with no room shows when its unit is pointed at."""
        camera, taken, unplaced = self.map_view.camera, self.map_view.scene.unit_rects(), {}
        for id, each in self.arrows.items():
            words = caption(((capitalised(each.why), theme.INK),), ui.px(12), 190)
            points = [camera.centre_of(square) for square in (each.path[len(each.path) // 2], *_bends(each.path))]
            places = (
                words.get_rect(center=(x + across * words.width, y + down * words.height))
                for across, down in LABEL_OFFSETS
                for x, y in points
            )
            if place := next((p for p in places if p.collidelist(taken) < 0 and camera.rect.contains(p)), None):
                taken.append(ui.surface.blit(words, place))
            else:
                unplaced[id] = camera.rect_of(*each.path[0], 1, 1)
        if (hovered := self.map_view.overlays.hovered) and hovered in unplaced:
            note(ui.surface, capitalised(self.arrows[hovered].why), ui.px(12), unplaced[hovered])

    def _toggle(self) -> None:
        self.shown = not self.shown
        self.changed(None)

    def _deploy(self, side: str) -> None:
        from rules.opponent.deployment import deployments

        def submit(found: list[Deploy]) -> None:
            for action in found:
                self.session.submit(action)

        battle = self.session.battle
        army = [unit for unit in battle.on_field() if unit.side == side and not unit.player]
        self.session.worker(lambda: list(deployments(battle, army)), submit)

    def _choose_temper(self, side: str) -> None:
        now = self.session.battle.side(side).temper
        lines = [
            self.command(name.capitalize(), SetTemper(side=side, temper=name), tip=tip, on=name == now)
            for name, tip in TEMPERS.items()
        ]
        self.app.push(Menu(self.app, lines))

    def _choose_order(self, unit: Unit) -> None:
        battle = self.session.battle
        order = new_order(battle, unit)
        point = partial(self.modes.use, OrderMode(self.context, unit))
        tasks = [
            Command("Go or attack: click on the map", point),
            *(self.command(f"Take and hold {name}", replace(order, zone=name)) for name in zone_names(battle)),
            self.command("Stand here", replace(order, task="hold")),
            self.command("Leave the battle", replace(order, task="withdraw")),
        ]
        wait = Command("Wait until a round…", partial(self._choose_round, unit), tip="Then it does as it was ordered.")
        cancel = [self.command("Cancel its order", SetOrder(unit=unit.id))] if unit.standing_order else []
        self.app.push(Menu(self.app, divided([tasks, [wait, *cancel]])))

    def _choose_round(self, unit: Unit) -> None:
        battle, order = self.session.battle, SetOrder(unit=unit.id)
        if (now := order_in_force(battle, unit)) and not (now.target and battle.units[now.target].hidden):
            order = replace(order, task=now.task, target=now.target, square=now.square, zone=now.zone)
        first = max(battle.round, 1) + 1
        rounds = range(first, first + ROUNDS_OFFERED)
        self.app.push(Menu(self.app, [self.command(f"Round {n}", replace(order, from_round=n)) for n in rounds]))


def _bends(path: Sequence[Square]) -> list[Square]:
    """Every few squares of a route, so that its arrow is not a staircase."""
    return [*path[: max(len(path) - 1, 1) : SMOOTHING], path[-1]]
