"""The commands for moving and forming a unit, which every system shares."""

from collections.abc import Sequence

from game.render import theme
from game.ui.battle.feature import Feature
from game.ui.battle.formation_mode import FormationMode
from game.ui.battle.move_modes import MoveMode
from game.ui.kit.dialogs import Command
from rules.actions.moves import Attach, Reform
from rules.field.squares import CONTACT, distance
from rules.mechanics.positions import can_carry
from rules.model.unit import Unit


class UnitCommands(Feature):
    def unit_menu(self, unit: str) -> Sequence[Command]:
        chosen = self.session.battle.units[unit]
        if not chosen.squares:
            return ()
        commands = [
            Command("Move", lambda: self.modes.use(MoveMode(self.context, unit)), "M", "Or drag it on the map."),
            Command("Attack", self._attack, "A", "Again for the next target."),
        ]
        return [*commands, *(self._forming(chosen) if chosen.group else ()), *self._attaching(chosen)]

    def _attack(self) -> None:
        plan = self.selection.plan
        if plan is None:
            return
        if not plan.attacks:
            self.app.toast(plan.why_no_attack or f"{plan.unit.name} cannot attack now.", theme.WARNING)
        elif plan.offer in plan.attacks:
            plan.next_target()
        else:
            plan.choose(plan.attacks[0])

    def _forming(self, unit: Unit) -> list[Command]:
        commands = [
            self.command("Rotate", Reform(unit=unit.id, rotate=True), "R", "Swaps its width and depth."),
            Command("Change formation…", lambda: self.modes.use(FormationMode(self.context, unit.id)), "W"),
        ]
        return [*commands, self.command_if_legal("Finish forming", Reform(unit=unit.id))] if unit.forming else commands

    def _attaching(self, unit: Unit) -> list[Command]:
        battle = self.session.battle
        if host := battle.units.get(unit.attached or ""):
            return [self.command_if_legal(f"Leave {host.name}", Attach(unit=unit.id))]
        groups = [friend for friend in battle.friends(unit) if can_carry(friend, unit)]
        near = [g for g in groups if battle.deploying or distance(unit.squares, g.squares) <= CONTACT]
        return [
            self.command_if_legal(
                f"{'Board' if host.travel == 'sail' else 'Join'} {host.name}", Attach(unit=unit.id, target=host.id)
            )
            for host in near[:8]
        ]
