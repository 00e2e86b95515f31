"""What a general can order."""

from typing import Annotated, Literal

from msgspec.structs import replace

from rules import moves
from rules.action import Action
from rules.errors import Refusal
from rules.log import Cue
from rules.odds import at_least
from rules.schema import Key, OptionalTarget, UnitKey
from rules.sheet import Chance, Forecast
from rules.standing import reveal
from rules.systems.large_scale import aftermath, days, forecasts, pools, traits
from rules.systems.large_scale.army import Army, Draft, Favoured, War
from rules.tally import tally

FATES = {"imprison": "are taken prisoner", "execute": "are executed", "release": "are turned loose"}


def _in_the_field(army: Army) -> Army:
    if army.attached:
        raise Refusal(f"{army.name} cannot command an army and fight at once. Leave the army first.")
    return army


class Engage(Action, frozen=True, kw_only=True, tag="attack"):
    """Picks whom it will attack at the day's end. An army with no orders keeps to its last target."""

    unit: UnitKey
    target: OptionalTarget = None
    favours: Annotated[Favoured | None, Key("Mobility successes go to")] = None

    def _ordered(self, battle: War, army: Army) -> tuple[Army, Army]:
        near = sorted(pools.foes(battle, _in_the_field(army)), key=lambda foe: foe.id != army.target)
        target = battle.unit(self.target) if self.target else next(iter(near), None)
        if target is None:
            raise Refusal(f"{army.name} is in contact with no enemy.")
        if target.side == army.side or target.attached:
            raise Refusal(f"{target.name} is not an enemy army.")
        if target not in near:
            raise Refusal(f"{army.name} is not in contact with {target.name}.")
        return replace(army, target=target.id, favours=self.favours or army.favours, hidden=False), target

    def resolve(self, r: Draft) -> None:
        army = r.actor(self.unit)
        ordered, target = self._ordered(r.battle, army)
        if army.ordered and ordered == army:
            raise Refusal(f"{army.name} has its orders. It fights once every army has marched.")
        r.update(reveal(r, army), target=target.id, favours=ordered.favours, ordered=True)
        r.cue(Cue("word", army.id, text="gives battle"))
        note = f"At the day's end, with Mobility successes on {ordered.favours.title()}"
        r.say(f"{army.name} will attack {target.name}", army, target, note=note, public=True)

    def forecast(self, battle: War) -> Forecast:
        return forecasts.of_the_day(battle, *self._ordered(battle, battle.unit(self.unit)))


class FightDay(Action, frozen=True, kw_only=True, tag="fight"):
    """Armies that have not marched stay where they are, and the four phases are played now."""

    def resolve(self, r: Draft) -> None:
        r.battle.check_begun()
        if not pools.engagements(r.battle):
            raise Refusal("No armies are in contact.")
        days.dusk(r)


def may_retreat(battle: War, army: Army) -> bool:
    """Without the enemy's leave."""
    return army.has_initiative or not pools.foes(battle, army)


class Retreat(Action, frozen=True, kw_only=True, tag="retreat"):
    unit: UnitKey

    def resolve(self, r: Draft) -> None:
        army = _in_the_field(r.actor(self.unit))
        if not may_retreat(r.battle, army) and not self._allowed(r, army):
            return
        generals = r.battle.riders(army)
        r.say(f"{army.name} retreats", army, public=True)
        aftermath.leave(r, army, "withdrew")
        for general in generals:
            moves.leave(r, general, "withdrew")
        aftermath.settle(r)

    def _allowed(self, r: Draft, army: Army) -> bool:
        if army.denied:
            raise Refusal(f"{army.name} has not won the initiative, and the enemy will not let it go today.")
        for foe in pools.foes(r.battle, army):
            prompt = f"{army.name} has not won the initiative. Does {foe.name} let it retreat?"
            if foe.computer or r.choose(foe, prompt, ("No", "Yes")) == "No":
                r.update(army, denied=True)
                r.say(f"{foe.name} will not let {army.name} retreat", army, foe, public=True)
                return False
        return True


class TravelHard(Action, frozen=True, kw_only=True, tag="travel_hard"):
    """Its full speed for a day, whatever that does to the injured."""

    unit: UnitKey

    def resolve(self, r: Draft) -> None:
        army = r.actor(self.unit)
        if army.stragglers or not traits.slowed(army):
            raise Refusal(f"{army.name} is not slowed by its injured.")
        hurried = r.update(army, hard=True)
        gained = traits.mobility(r.battle, hurried).total - traits.mobility(r.battle, army).total
        r.update(army, move_left=army.move_left + gained)
        lost = r.roll(army, "Casualties", tally((r.battle.table.hard_travel, "for hard travel")))
        r.say(f"{army.name} travels hard", army, note=f"{gained:+} Mobility today", public=True)
        aftermath.suffer(r, army, lost)
        aftermath.settle(r)

    def forecast(self, battle: War) -> Forecast:
        chance = Chance("takes casualties", at_least(1, battle.table.hard_travel))
        return Forecast("Travel hard", "Each success on the roll is a casualty point", chances=(chance,))


class Prisoners(Action, frozen=True, kw_only=True, tag="prisoners"):
    """What the victor does with those of a beaten army who are defeated but alive."""

    unit: UnitKey
    fate: Annotated[Literal["imprison", "execute", "release"], Key("What is done with them")] = "imprison"

    def resolve(self, r: Draft) -> None:
        army = r.battle.unit(self.unit)
        if not army.captives:
            raise Refusal(f"{army.name} has left nobody in enemy hands.")
        r.update(army, captives=0)
        text = f"The defeated of {army.name} {FATES[self.fate]}"
        r.say(text, army, note=f"{army.captives:,} troops", public=True)
