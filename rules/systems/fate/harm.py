"""Stress, consequences and being taken out."""

from itertools import combinations

from rules import moves
from rules.log import Cue
from rules.systems.fate import aspects
from rules.systems.fate.battlegroups import embedded, review_command
from rules.systems.fate.character import Character, Draft, open_slots, stress_boxes
from rules.systems.fate.duels import close_duels
from rules.systems.fate.table import Aspect, Severity, Table

TAKEN_OUT = "Taken out"
OF_A_GROUP = {"mild": "Shaken", "moderate": "Ranks broken", "severe": "Cut to pieces"}
OF_ONE = {"mild": "Battered", "moderate": "Bleeding", "severe": "Maimed"}


def ways_to_absorb(unit: Character, table: Table, shifts: int) -> list[tuple[Severity, ...]]:
    """Each set of consequences that would do with the stress that is left, and has none to spare."""
    needed = shifts - (stress_boxes(unit, table) - unit.stress)
    if needed <= 0:
        return [()]
    slots = open_slots(unit)
    ways: list[tuple[Severity, ...]] = []
    for count in range(1, len(slots) + 1):
        for way in combinations(slots, count):
            if sum(map(table.absorbs, way)) >= needed and not any(set(fewer) <= set(way) for fewer in ways):
                ways.append(way)
    return sorted(ways, key=lambda way: sum(map(table.absorbs, way)))


def suffer(r: Draft, unit: Character, shifts: int, by: Character | None = None) -> None:
    if not shifts:
        return
    unit, table = r.now(unit), r.battle.table
    r.draw_blood()
    r.cue(Cue("harm", unit.id, text=f"-{shifts}"))
    way = _chosen_way(r, unit, shifts)
    if way is None:
        r.say(f"{unit.name} is taken out", unit, note="The hit is more than it absorbs", public=True)
        leave(r, unit, "taken out")
        return
    if stress := max(0, shifts - sum(map(table.absorbs, way))):
        unit = r.update(unit, stress=unit.stress + stress)
        r.say(
            f"{unit.name} takes {stress} stress", unit, note=f"{stress_boxes(unit, table) - unit.stress} left"
        )
    for severity in way:
        name = (OF_A_GROUP if unit.group else OF_ONE)[severity]
        aspects.lay_on(r, unit, Aspect(name, severity, 1 if by else 0, by.side if by else None))
        note = f"It absorbs {table.absorbs(severity)}" + (f"; {by.side} has a free invoke" if by else "")
        r.say(f"{unit.name} takes a {severity} consequence: {name}", unit, note=note, public=True)


def _chosen_way(r: Draft, unit: Character, shifts: int) -> tuple[Severity, ...] | None:
    ways = ways_to_absorb(unit, r.battle.table, shifts)
    if len(ways) < 2 or unit.computer:
        return ways[0] if ways else None
    named = {" and ".join(way).capitalize(): way for way in ways}
    prompt = f"{unit.name} must absorb {shifts} shifts. Which consequences does it take?"
    return named.get(r.choose(unit, prompt, (*named, TAKEN_OUT)))


def leave(r: Draft, unit: Character, fate: str) -> None:
    """Its relays are part of it, and share its fate."""
    for each in (*(member for member in embedded(r.battle, unit) if member.role == "relay"), unit):
        moves.leave(r, each, fate)
    close_duels(r)
    if not r.battle.deploying:
        review_command(r)
