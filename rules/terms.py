"""The terms of a battle, which the Storyteller may change at any time: rulings, sides, goals, stratagem."""

from typing import Annotated

from rules import moves, muster
from rules.action import Action
from rules.battle import Goal, Stratagem
from rules.overrides import Values, changes_told
from rules.resolution import Resolution
from rules.schema import Key, SideKey, rebuild


class Settings(Action, frozen=True, kw_only=True, tag="settings"):
    """The table's rulings: the keys of the system's `table_type`."""

    values: Values

    def resolve(self, r: Resolution) -> None:
        old = r.battle.table
        r.set(table=rebuild(old, self.values))
        before = list(r.units.values())
        r.units.update((unit.id, r.system.muster(unit, r.battle.table, unit)) for unit in before)
        for unit in before:
            if r.system.footprint(r.now(unit)) != r.system.footprint(unit):
                moves.refit(r, unit, unit)
        r.say("Storyteller: changes the table settings", note="; ".join(changes_told(r, old, r.battle.table)))


class Players(Action, frozen=True, kw_only=True, tag="players"):
    sides: Annotated[tuple[str, ...], Key("The players' sides", kind="side")] = ()

    def resolve(self, r: Resolution) -> None:
        muster.name_players(r, self.sides)
        r.say("Storyteller: changes the players' sides", note=", ".join(r.battle.players) or "None")


class HandOver(Action, frozen=True, kw_only=True, tag="hand_over"):
    """Gives a whole side to the computer, or takes it back."""

    side: SideKey
    computer: Annotated[bool, Key("Played by the computer")] = True

    def resolve(self, r: Resolution) -> None:
        side = r.battle.side(self.side).name
        for unit in [unit for unit in r.units.values() if unit.side == side]:
            r.update(unit, computer=self.computer)
        r.say(f"The computer plays {side}" if self.computer else f"Storyteller: takes {side} back")


class Goals(Action, frozen=True, kw_only=True, tag="victory"):
    goals: Annotated[tuple[Goal, ...], Key("Victory conditions")] = ()

    def resolve(self, r: Resolution) -> None:
        r.set(goals=tuple(muster.checked_goal(r.battle, goal) for goal in self.goals))
        r.say("Storyteller: changes the victory conditions")


class LayStratagem(Action, frozen=True, kw_only=True, tag="stratagem"):
    """Grants a stratagem with no roll. The sides deploy again, and the battle waits for `begin`."""

    stratagem: Annotated[Stratagem, Key("Stratagem")]

    def resolve(self, r: Resolution) -> None:
        r.set(round=0, turn=None)
        r.system.lay_stratagem(r, self.stratagem, frozenset())


ACTIONS = (Settings, Players, HandOver, Goals, LayStratagem)
