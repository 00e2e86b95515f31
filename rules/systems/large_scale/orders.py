"""What a general can order."""

from typing import Annotated, Literal

from msgspec.structs import replace

from rules.base.errors import Refusal
from rules.base.odds import at_least
from rules.base.schema import Key, OptionalTarget, UnitKey
from rules.base.tally import tally
from rules.mechanics import moving
from rules.mechanics.positions import reveal
from rules.model.action import Action
from rules.model.log import Cue
from rules.model.sheet import Chance, Forecast
from rules.systems.large_scale import casualties, forecasts, pools, traits, turns
from rules.systems.large_scale.unit import Favoured, LargeScaleBattle, LargeScaleResolution, LargeScaleUnit

FATES = {"imprison": "are taken prisoner", "execute": "are executed", "release": "are turned loose"}


def _in_the_field(army: LargeScaleUnit) -> LargeScaleUnit:
    if army.attached:
        raise Refusal(f"{army.name} cannot command an army and fight at once. Leave the army first.")
    return army


class Engage(Action, frozen=True, kw_only=True, tag="attack"):
    """Picks whom it will attack at the day's end. An army with no orders keeps to its last target."""

    unit: UnitKey
    target: OptionalTarget = None
    favours: Annotated[Favoured | None, Key("Mobility successes go to")] = None

    def _ordered(self, battle: LargeScaleBattle, army: LargeScaleUnit) -> tuple[LargeScaleUnit, LargeScaleUnit]:
        near = sorted(pools.foes(battle, _in_the_field(army)), key=lambda foe: foe.id != army.target)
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
        return forecasts.of_the_day(battle, *self._ordered(battle, battle.unit(self.unit)))


class FightDay(Action, frozen=True, kw_only=True, tag="fight"):
    """Armies that have not marched stay where they are, and the four phases are played now."""

    def resolve(self, resolution: LargeScaleResolution) -> None:
        resolution.battle.check_begun()
        if not pools.engagements(resolution.battle):
            raise Refusal("No armies are in contact.")
        turns.dusk(resolution)
        turns.end_turn(resolution)


def may_retreat(battle: LargeScaleBattle, army: LargeScaleUnit) -> bool:
    """Without the enemy's leave."""
    return army.has_initiative or not pools.foes(battle, army)


class Retreat(Action, frozen=True, kw_only=True, tag="retreat"):
    unit: UnitKey

    def resolve(self, resolution: LargeScaleResolution) -> None:
        army = _in_the_field(resolution.actor(self.unit))
        if not may_retreat(resolution.battle, army) and not self._allowed(resolution, army):
            return
        generals = resolution.battle.attached_units(army)
        resolution.say(f"{army.name} retreats", army, public=True)
        casualties.leave(resolution, army, "withdrew")
        for general in generals:
            moving.leave(resolution, general, "withdrew")
        casualties.settle(resolution)

    def _allowed(self, resolution: LargeScaleResolution, army: LargeScaleUnit) -> bool:
        if army.denied:
            raise Refusal(f"{army.name} has not won the initiative, and the enemy will not let it go today.")
        for foe in pools.foes(resolution.battle, army):
            prompt = f"{army.name} has not won the initiative. Does {foe.name} let it retreat?"
            if foe.computer or resolution.choose(foe, prompt, ("No", "Yes")) == "No":
                resolution.update(army, denied=True)
                resolution.say(f"{foe.name} will not let {army.name} retreat", army, foe, public=True)
                return False
        return True


class TravelHard(Action, frozen=True, kw_only=True, tag="travel_hard"):
    """Its full speed for a day, whatever that does to the injured."""

    unit: UnitKey

    def resolve(self, resolution: LargeScaleResolution) -> None:
        army = resolution.actor(self.unit)
        if army.stragglers or not traits.slowed(army):
            raise Refusal(f"{army.name} is not slowed by its injured.")
        hurried = resolution.update(army, hard=True)
        gained = traits.mobility(resolution.battle, hurried).total - traits.mobility(resolution.battle, army).total
        resolution.update(army, move_left=army.move_left + gained)
        lost = resolution.roll(army, "Casualties", tally((resolution.battle.settings.hard_travel, "for hard travel")))
        resolution.say(f"{army.name} travels hard", army, note=f"{gained:+} Mobility today", public=True)
        casualties.suffer(resolution, army, lost)
        casualties.settle(resolution)

    def forecast(self, battle: LargeScaleBattle) -> Forecast:
        chance = Chance("takes casualties", at_least(1, battle.settings.hard_travel))
        return Forecast("Travel hard", "Each success on the roll is a casualty point", chances=(chance,))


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
        resolution.say(text, army, note=f"{army.captives:,} troops", public=True)
