"""A unit's actions, as buttons."""

from collections.abc import Iterator

from rules.model.action import Offer
from rules.systems.large_scale import contact
from rules.systems.large_scale.basic_actions import Engage, FightDay, Prisoners
from rules.systems.large_scale.movement import Retreat, TravelHard
from rules.systems.large_scale.unit import CombatTrait, LargeScaleBattle, LargeScaleUnit


def offers(battle: LargeScaleBattle, unit: LargeScaleUnit) -> Iterator[Offer]:
    enemies = tuple(enemy.id for enemy in battle.enemies(unit) if contact.fights(enemy))
    stances: list[tuple[str, CombatTrait]] = [("Attack", "firepower"), ("Guarded attack", "armor")]
    for label, trait in sorted(stances, key=lambda each: each[1] != unit.favours):
        tip = f"Fought at the day's end, with Mobility successes on {trait.title()}."
        yield Offer(label, Engage(unit=unit.id, favours=trait), tip, "attack", enemies)
    tip = "Play the four phases now. Armies that have not marched stay where they are."
    yield Offer("Fight the day", FightDay(), tip, "command")
    tip = "Leave the war. In contact, that takes the initiative or the enemy's leave."
    yield Offer("Retreat", Retreat(unit=unit.id), tip, "movement")
    tip = "Its full speed today, at the risk of casualties among its injured."
    yield Offer("Travel hard", TravelHard(unit=unit.id), tip, "command")
    for beaten in battle.units.values():
        if beaten.captives and beaten.side != unit.side:
            tip = f"{beaten.captives:,} of its defeated are alive."
            yield Offer(f"Prisoners of {beaten.name}", Prisoners(unit=beaten.id), tip, "command", asks=("fate",))
