"""Choosing a target, fighting the day, and dealing with prisoners."""

from typing import Annotated, Literal

from msgspec.structs import replace

from rules.base.errors import Refusal
from rules.base.schema import Key, OptionalTarget, UnitKey
from rules.base.words import counted
from rules.mechanics.positions import reveal
from rules.model.action import Action
from rules.model.log import Cue
from rules.model.sheet import Forecast
from rules.systems.large_scale import contact, forecasts, turns
from rules.systems.large_scale.contact import require_unattached
from rules.systems.large_scale.unit import CombatTrait, LargeScaleBattle, LargeScaleResolution, LargeScaleUnit

FATES = {"imprison": "are taken prisoner", "execute": "are executed", "release": "are turned loose"}


class Engage(Action, frozen=True, kw_only=True, tag="attack"):
    """Picks whom it will attack at the day's end. An army with no orders keeps to its last target."""

    unit: UnitKey
    target: OptionalTarget = None
    favours: Annotated[CombatTrait | None, Key("Mobility successes go to")] = None

    def _ordered(self, battle: LargeScaleBattle, army: LargeScaleUnit) -> tuple[LargeScaleUnit, LargeScaleUnit]:
        near = sorted(contact.foes(battle, require_unattached(army)), key=lambda foe: foe.id != army.target)
        target = battle.unit(self.target) if self.target else next(iter(near), None)
        if target is None:
            raise Refusal(f"{army.name} is in contact with no enemy.")
        if target.side == army.side or target.attached:
            raise Refusal(f"{target.name} is not an enemy army.")
        if target not in near:
            raise Refusal(f"{army.name} is not in contact with {target.name}.")
        return replace(army, target=target.id, favours=self.favours or army.favours, hidden=False), target

    def resolve(self, resolution: LargeScaleResolution) -> None:
        army = resolution.actor(self.unit)
        ordered, target = self._ordered(resolution.battle, army)
        if army.ordered and ordered == army:
            raise Refusal(f"{army.name} has its orders. It fights once every army has marched.")
        resolution.update(reveal(resolution, army), target=target.id, favours=ordered.favours, ordered=True)
        resolution.cue(Cue("word", army.id, text="gives battle"))
        note = f"At the day's end, with Mobility successes on {ordered.favours.title()}"
        resolution.say(f"{army.name} will attack {target.name}", army, target, note=note, public=True)

    def forecast(self, battle: LargeScaleBattle) -> Forecast:
        return forecasts.of_day(battle, *self._ordered(battle, battle.unit(self.unit)))


class FightDay(Action, frozen=True, kw_only=True, tag="fight"):
    """Armies that have not marched stay where they are, and the four phases are played now."""

    def resolve(self, resolution: LargeScaleResolution) -> None:
        resolution.battle.check_begun()
        if not contact.engagements(resolution.battle):
            raise Refusal("No armies are in contact.")
        turns.end_day(resolution)
        turns.end_turn(resolution)


class Prisoners(Action, frozen=True, kw_only=True, tag="prisoners"):
    """What the victor does with those of a beaten army who are defeated but alive."""

    unit: UnitKey
    fate: Annotated[Literal["imprison", "execute", "release"], Key("What is done with them")] = "imprison"

    def resolve(self, resolution: LargeScaleResolution) -> None:
        army = resolution.battle.unit(self.unit)
        if not army.captives:
            raise Refusal(f"{army.name} has left nobody in enemy hands.")
        resolution.update(army, captives=0)
        text = f"The defeated of {army.name} {FATES[self.fate]}"
        resolution.say(text, army, note=counted(army.captives, "troop"), public=True)
