"""The input mode for giving a unit an order on the map."""

from msgspec.structs import replace

from game.render.overlays.planning import Overlays
from game.ui.battle.context import BattleContext, Mode
from game.ui.kit.dialogs import Menu
from rules.actions.orders import SetOrder
from rules.model.battle import Battle
from rules.model.unit import Unit


def objective_names(battle: Battle) -> list[str]:
    return list(dict.fromkeys(zone.name for zone in battle.field.zones if zone.kind == "zone" and zone.name))


def new_order(battle: Battle, unit: Unit) -> SetOrder:
    """With no task yet. It keeps the round that the unit is still waiting for."""
    waits = unit.standing_order.from_round if unit.standing_order else 0
    return SetOrder(unit=unit.id, from_round=waits if waits > battle.round else 0)


class OrderMode(Mode):
    ends_on_change = True

    def __init__(self, context: BattleContext, unit: Unit) -> None:
        super().__init__(context)
        self.unit, self.order = unit, new_order(self.session.battle, unit)
        self.enemies = tuple(foe.id for foe in self.session.battle.enemies(unit) if foe.standing)
        self.hint = f"Order {unit.name}: click an enemy to attack, or where to go · Esc cancels"

    def clicked(self, pixel: tuple[int, int]) -> None:
        field, square = self.session.battle.field, self.map_view.camera.square_at(pixel)
        zones = [each.name for each in field.zones if each.kind == "zone" and each.name and square in each.squares]
        if (target := self.map_view.unit_at(pixel)) in self.enemies:
            self.session.submit(replace(self.order, target=target))
        elif zones:
            choices = [self.command(f"Take and hold {name}", replace(self.order, zone=name)) for name in zones]
            self.app.push(
                Menu(self.app, [*choices, self.command("Go to this square", replace(self.order, square=square))])
            )
        elif field.holds(square):
            self.session.submit(replace(self.order, square=square))

    def overlays(self, usual: Overlays) -> Overlays:
        return Overlays(selected=self.unit.id, hovered=usual.hovered, choices=self.enemies)
