"""A unit's actions, as buttons."""

from collections.abc import Iterator

from rules.mechanics import ranges
from rules.model.action import Offer
from rules.systems.ex2 import tactics
from rules.systems.ex2.attacks import CoordinatedAttack, Flurry, HeroicAssault, WarAttack, troops_led
from rules.systems.ex2.basic_actions import (
    OFFICERS_RALLIES,
    Aim,
    DedicatedStunt,
    Exhaustion,
    Guard,
    PositionTroops,
    Rally,
    RallyCause,
    RoutCheck,
    SignalUnits,
)
from rules.systems.ex2.movement import ChangeFormation, Dash
from rules.systems.ex2.unit import Ex2Battle, Ex2Unit, FormationName
from rules.systems.ex2_common import charms
from rules.systems.ex2_common.movement import Withdraw

FORMATIONS: dict[FormationName, str] = {
    "close": "Slow and steady, and deadly hand to hand.",
    "relaxed": "The usual order of march.",
    "skirmish": "Fast and hard to shoot, but quick to rout.",
}
RALLIES: dict[RallyCause, tuple[str, str]] = {
    "ferocity": ("Ferocity", "+1 Close Combat Damage through the unit's next action."),
    "drill": ("Drill", "+1 Drill through the unit's next action."),
    "morale": ("Morale", "+1 Morale through the unit's next action."),
    "second-wind": ("second wind", "Restores as much Endurance as the unit has Drill."),
    "numbers": ("numbers", "Brings back 1 Magnitude that was lost to rout."),
    "organization": ("organization", "Promotes one of the troops to relay."),
    "other": ("other", "A rally of the players' own devising. The Storyteller gives its reward."),
}


def offers(battle: Ex2Battle, unit: Ex2Unit) -> Iterator[Offer]:
    yield from _attacks(battle, unit)
    if troops_led(battle, unit, "officer"):
        yield from _commands(battle, unit)
    yield Offer("Dash", Dash(unit=unit.id), "Far more movement, to spend this turn.", "movement")
    if unit.group:
        for order, help in FORMATIONS.items():
            if order != unit.formation:
                change = ChangeFormation(unit=unit.id, formation=order)
                yield Offer(f"{order.title()} formation", change, help, "movement")
    yield Withdraw(unit=unit.id).offer()
    yield Offer("Guard", Guard(unit=unit.id), "Lets a few ticks pass, unless it is signalled.", "defence")
    yield Offer(
        "Dedicated Stunt",
        DedicatedStunt(unit=unit.id),
        "Brings a Charm with no War keyword to bear, or Dodge or Parry against a War-based Attack.",
        asks=("name", *(["cost"] if any(unit.pools) else []), "what", "amount", "defends"),
    )
    yield from charms.offers(unit)
    if unit.group:
        called = "When you call for one. It is not an action."
        yield Offer("Rout check", RoutCheck(unit=unit.id), called, asks=("difficulty",))
        yield Offer("Exhaustion roll", Exhaustion(unit=unit.id), called, asks=("difficulty",))


def _attacks(battle: Ex2Battle, unit: Ex2Unit) -> Iterator[Offer]:
    enemies = ranges.nearest_first(unit, battle.enemies(unit))

    def assault(label: str, help: str, alone: bool = False, called_shot: bool = False) -> Offer:
        action = HeroicAssault(unit=unit.id, target="", alone=alone, called_shot=called_shot)
        return Offer(label, action, help, "attack", enemies)

    if troops_led(battle, unit, "officer"):
        help = "Wits + War, directing the troops from behind the line."
        yield Offer("War-based Attack", WarAttack(unit=unit.id, target=""), help, "attack", enemies)
    leads = troops_led(battle, unit, "hero")
    for weapon in unit.weapons:
        name, help = "Attack", f"{weapon.name}, Speed {weapon.speed}."
        if leads:
            name, help = "Heroic Assault", f"{help} Leads the troops from the front."
        if len(unit.weapons) > 1:
            name += f": {weapon.name}"
        yield Offer(name, HeroicAssault(unit=unit.id, target="", weapon=weapon.name), help, "attack", enemies)
    if leads:
        yield assault("Attack alone", "As a Solo Unit, leaving the troops' attack to another.", alone=True)
    yield assault("Called shot", "Harder to land, but the target loses dice from then on.", called_shot=True)
    yield Offer("Aim", Aim(unit=unit.id), "A die a tick toward its next attack with a weapon.", asks=("ticks",))
    if unit.war:
        help = "A die a tick toward its next War-based Attack."
        yield Offer("Position Troops", PositionTroops(unit=unit.id), help, "command", asks=("ticks",))
        orders = tuple(order for _, order in tactics.usual_orders(battle, unit))
        help = "As a General: War-based Attacks through several units, each at its own target."
        yield Offer("General's flurry", Flurry(unit=unit.id, orders=orders), help, "command", asks=("orders",))
        help = "As a General: one roll for every ready unit that can reach the target."
        yield Offer("Coordinated attack", CoordinatedAttack(unit=unit.id, target=""), help, "command", enemies)


def _commands(battle: Ex2Battle, unit: Ex2Unit) -> Iterator[Offer]:
    for cause, (name, help) in RALLIES.items():
        if not unit.group or cause not in OFFICERS_RALLIES:
            yield Offer(
                f"Rally: {name}", Rally(unit=unit.id, cause=cause), help, "other" if cause == "other" else "command"
            )
    friends = tuple(friend.id for friend in battle.friends(unit))
    help = "A friend who is standing guard acts at once."
    yield Offer("Signal Units", SignalUnits(unit=unit.id, target=""), help, "command", friends)
