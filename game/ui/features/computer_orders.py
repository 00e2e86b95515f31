"""Telling the computer how to play: each side's temper, deploying a side, and a unit's standing order."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from game.ui.battle.feature import Feature
from game.ui.kit.dialogs import Command, Menu, divided
from rules.actions.moves import Deploy
from rules.actions.orders import SetOrder, SetTemper
from rules.mechanics.orders import describe_order, order_in_force
from rules.model.sides import Temper
from rules.model.unit import Unit

TEMPERS: dict[Temper, str] = {
    "cautious": "Waits longer, picks its fights, and soon leaves a lost field.",
    "steady": "Keeps a line, screens its shooters, and fights while there is hope.",
    "reckless": "Charges at once, each unit for itself, and never retreats.",
}
ROUNDS_OFFERED = 12


class ComputerOrders(Feature):
    def menus(self) -> dict[str, Sequence[Command | None]]:
        battle, lines = self.session.battle, list[Command]()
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
        from game.ui.features.order_mode import OrderMode, new_order, objective_names

        battle = self.session.battle
        order = new_order(battle, unit)
        point = partial(self.modes.use, OrderMode(self.context, unit))
        tasks = [
            Command("Go or attack: click on the map", point),
            *(self.command(f"Take and hold {name}", replace(order, zone=name)) for name in objective_names(battle)),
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
