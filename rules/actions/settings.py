"""Changing the table settings, the players' sides, the goals and the stratagem."""

from typing import Annotated

from msgspec.structs import replace

from rules.actions.overrides import Values, describe_changes
from rules.base.schema import Key, SideKey, rebuild
from rules.engine.resolution import Resolution
from rules.mechanics import moving, reinforcements, setup
from rules.model.action import Action
from rules.model.sides import Emblem, Goal, SideColour, Stratagem


class ChangeSettings(Action, frozen=True, kw_only=True, tag="settings"):
    """The table's rulings: the keys of the system's `settings_type`."""

    values: Values

    def resolve(self, resolution: Resolution) -> None:
        old = resolution.battle.settings
        resolution.set(settings=rebuild(old, self.values))
        before = list(resolution.units.values())
        resolution.units.reset(
            {unit.id: resolution.system.complete_unit(unit, resolution.battle.settings, unit) for unit in before}
        )
        for unit in before:
            if resolution.system.footprint(resolution.now(unit)) != resolution.system.footprint(unit):
                moving.refit(resolution, unit, unit)
        resolution.say(
            "Storyteller: changes the table settings",
            note="; ".join(describe_changes(resolution, old, resolution.battle.settings)),
        )


class SetPlayers(Action, frozen=True, kw_only=True, tag="players"):
    sides: Annotated[tuple[str, ...], Key("The players' sides", kind="side")] = ()

    def resolve(self, resolution: Resolution) -> None:
        setup.name_players(resolution, self.sides)
        resolution.say("Storyteller: changes the players' sides", note=", ".join(resolution.battle.players) or "None")


class HandOver(Action, frozen=True, kw_only=True, tag="hand_over"):
    """Gives a whole side to the computer, or takes it back."""

    side: SideKey
    computer: Annotated[bool, Key("Played by the computer")] = True

    def resolve(self, resolution: Resolution) -> None:
        side = resolution.battle.side(self.side).name
        for unit in [unit for unit in resolution.battle.roster if unit.side == side]:
            reinforcements.change(resolution, unit, computer=self.computer)
        resolution.say(f"The computer plays {side}" if self.computer else f"Storyteller: takes {side} back")


class SetHeraldry(Action, frozen=True, kw_only=True, tag="heraldry"):
    """What is left out stays as it is."""

    side: SideKey
    colour: Annotated[SideColour | None, Key("Colour")] = None
    emblem: Annotated[Emblem | None, Key("Emblem")] = None

    def resolve(self, resolution: Resolution) -> None:
        old = resolution.battle.side(self.side)
        resolution.update_side(old.name, colour=self.colour or old.colour, emblem=self.emblem or old.emblem)
        note = ", ".join(filter(None, (self.colour, self.emblem)))
        resolution.say(f"Storyteller: changes the banner of {old.name}", note=note)


class SetGoals(Action, frozen=True, kw_only=True, tag="victory"):
    goals: Annotated[tuple[Goal, ...], Key("Victory conditions")] = ()

    def resolve(self, resolution: Resolution) -> None:
        """A goal that is unchanged keeps its count of the rounds held."""
        kept = {replace(goal, held=0, seems_held=None): goal for goal in resolution.battle.goals}
        goals = (setup.checked_goal(resolution.battle, goal) for goal in self.goals)
        resolution.set(goals=tuple(kept.get(goal, goal) for goal in goals))
        resolution.say("Storyteller: changes the victory conditions")


class LayStratagem(Action, frozen=True, kw_only=True, tag="stratagem"):
    """Grants a stratagem with no roll. The sides deploy again, and the battle waits for `begin`."""

    stratagem: Annotated[Stratagem, Key("Stratagem")]

    def resolve(self, resolution: Resolution) -> None:
        resolution.set(round=0, turn=None)
        resolution.system.lay_stratagem(resolution, self.stratagem, frozenset())
