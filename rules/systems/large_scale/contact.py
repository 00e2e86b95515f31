"""Which armies fight, and whom."""

from rules.base.errors import Refusal
from rules.field.squares import CONTACT, Square, within
from rules.mechanics import ranges
from rules.systems.large_scale.unit import LargeScaleBattle, LargeScaleUnit

MANY_ARMIES = 60  # past so many, measuring every pair is slow


def fights(unit: LargeScaleUnit) -> bool:
    """An Exalt cannot command an army and fight beside it at once."""
    return unit.standing and not unit.attached


def foes(battle: LargeScaleBattle, army: LargeScaleUnit) -> list[LargeScaleUnit]:
    return [enemy for enemy in ranges.in_contact(battle, army) if fights(enemy)] if fights(army) else []


def _front_line(battle: LargeScaleBattle) -> list[LargeScaleUnit]:
    """Those who touch another side, found without measuring every pair."""
    held = {side.name: set[Square]() for side in battle.sides}
    for army in battle.units.values():
        held[army.side].update(army.squares)
    return [
        army
        for army in battle.units.values()
        if (near := within(army.squares, CONTACT))
        if any(not near.isdisjoint(squares) for side, squares in held.items() if side != army.side)
    ]


def engagements(battle: LargeScaleBattle) -> dict[str, list[LargeScaleUnit]]:
    """Every army that will fight today, with its foes. Its target comes first. The hidden stay out of it."""
    found = {}
    for army in _front_line(battle) if len(battle.units) > MANY_ARMIES else battle.units.values():
        if not army.hidden and (near := foes(battle, army)):
            found[army.id] = sorted(near, key=lambda foe: foe.id != army.target)
    return found


def require_unattached(army: LargeScaleUnit) -> LargeScaleUnit:
    if army.attached:
        raise Refusal(f"{army.name} cannot command an army and fight at once. Leave the army first.")
    return army
