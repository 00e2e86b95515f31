"""Retreating, travelling hard, and being held in contact."""

from rules.base.errors import Refusal
from rules.base.odds import at_least
from rules.base.schema import UnitKey
from rules.base.tally import tally
from rules.mechanics import moving
from rules.model.action import Action
from rules.model.sheet import Chance, Forecast
from rules.systems.large_scale import casualties, contact, traits
from rules.systems.large_scale.contact import require_unattached
from rules.systems.large_scale.unit import LargeScaleBattle, LargeScaleResolution, LargeScaleUnit


def may_retreat(battle: LargeScaleBattle, army: LargeScaleUnit) -> bool:
    """Whether it can retreat without the enemy's permission."""
    return army.has_initiative or not contact.foes(battle, army)


class Retreat(Action, frozen=True, kw_only=True, tag="retreat"):
    unit: UnitKey

    def resolve(self, resolution: LargeScaleResolution) -> None:
        army = require_unattached(resolution.actor(self.unit))
        if not may_retreat(resolution.battle, army) and not self._allowed(resolution, army):
            return
        generals = resolution.battle.attached_units(army)
        resolution.say(f"{army.name} retreats", army, public=True)
        casualties.leave(resolution, army, "withdrew")
        for general in generals:
            moving.leave(resolution, general, "withdrew")
        casualties.end_war_if_over(resolution)

    def _allowed(self, resolution: LargeScaleResolution, army: LargeScaleUnit) -> bool:
        if army.retreat_denied:
            raise Refusal(f"{army.name} has not won the initiative, and the enemy will not let it go today.")
        for foe in contact.foes(resolution.battle, army):
            prompt = f"{army.name} has not won the initiative. Does {foe.name} let it retreat?"
            if foe.computer or resolution.choose(foe, prompt, ("No", "Yes")) == "No":
                resolution.update(army, retreat_denied=True)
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
        hurried = resolution.update(army, travelling_hard=True)
        gained = traits.mobility(resolution.battle, hurried).total - traits.mobility(resolution.battle, army).total
        resolution.update(army, move_left=army.move_left + gained)
        lost = resolution.roll(army, "Casualties", tally((resolution.battle.settings.hard_travel, "for hard travel")))
        resolution.say(f"{army.name} travels hard", army, note=f"{gained:+} Mobility today", public=True)
        casualties.deal_damage(resolution, army, lost)
        casualties.end_war_if_over(resolution)

    def forecast(self, battle: LargeScaleBattle) -> Forecast:
        chance = Chance("takes casualties", at_least(1, battle.settings.hard_travel))
        return Forecast("Travel hard", "Each success on the roll is a casualty point", chances=(chance,))


def held(battle: LargeScaleBattle, unit: LargeScaleUnit) -> str:
    """Why it cannot move. One that came into contact this turn may still move away."""
    if not unit.last_step and not unit.hidden and (foes := contact.foes(battle, unit)):
        return f"{unit.name} is locked in war with {foes[0].name}. It can only fight or retreat."
    return ""
