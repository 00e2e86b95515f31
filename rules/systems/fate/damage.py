"""Stress, consequences and being taken out."""

from itertools import combinations

from rules.base.words import counted
from rules.mechanics import moving
from rules.model.log import Cue
from rules.systems.fate import aspects
from rules.systems.fate.battlegroups import attached_characters, update_mobs
from rules.systems.fate.duels import close_duels
from rules.systems.fate.settings import Aspect, FateSettings, Severity
from rules.systems.fate.unit import FateResolution, FateUnit, open_slots, stress_boxes

TAKEN_OUT = "Taken out"
OF_A_GROUP = {"mild": "Shaken", "moderate": "Ranks broken", "severe": "Cut to pieces"}
OF_ONE = {"mild": "Battered", "moderate": "Bleeding", "severe": "Maimed"}


def ways_to_absorb(unit: FateUnit, settings: FateSettings, shifts: int) -> list[tuple[Severity, ...]]:
    """Each set of consequences that would do with the stress that is left, and has none to spare."""
    needed = shifts - (stress_boxes(unit, settings) - unit.stress)
    if needed <= 0:
        return [()]
    slots = open_slots(unit)
    ways: list[tuple[Severity, ...]] = []
    for count in range(1, len(slots) + 1):
        for way in combinations(slots, count):
            if sum(map(settings.absorbs, way)) >= needed and not any(set(fewer) <= set(way) for fewer in ways):
                ways.append(way)
    return sorted(ways, key=lambda way: sum(map(settings.absorbs, way)))


def deal_damage(resolution: FateResolution, unit: FateUnit, shifts: int, by: FateUnit | None = None) -> None:
    if not shifts:
        return
    unit, settings = resolution.now(unit), resolution.battle.settings
    resolution.note_hit(unit, shifts, by)
    resolution.cue(Cue("harm", unit.id, text=f"-{shifts}"))
    way = _chosen_way(resolution, unit, shifts)
    if way is None:
        resolution.say(f"{unit.name} is taken out", unit, note="The hit is more than it absorbs", public=True)
        leave(resolution, unit, "taken out")
        return
    if stress := max(0, shifts - sum(map(settings.absorbs, way))):
        unit = resolution.update(unit, stress=unit.stress + stress)
        resolution.say(
            f"{unit.name} takes {stress} stress", unit, note=f"{stress_boxes(unit, settings) - unit.stress} left"
        )
    for severity in way:
        name = (OF_A_GROUP if unit.group else OF_ONE)[severity]
        aspects.add_to_unit(resolution, unit, Aspect(name, severity, 1 if by else 0, by.side if by else None))
        note = f"It absorbs {settings.absorbs(severity)}" + (f"; {by.side} has a free invoke" if by else "")
        resolution.say(f"{unit.name} takes a {severity} consequence: {name}", unit, note=note, public=True)


def _chosen_way(resolution: FateResolution, unit: FateUnit, shifts: int) -> tuple[Severity, ...] | None:
    ways = ways_to_absorb(unit, resolution.battle.settings, shifts)
    if len(ways) < 2 or unit.computer:
        return ways[0] if ways else None
    named = {" and ".join(way).capitalize(): way for way in ways}
    prompt = f"{unit.name} must absorb {counted(shifts, 'shift')}. Which consequences does it take?"
    return named.get(resolution.choose(unit, prompt, (*named, TAKEN_OUT)))


def leave(resolution: FateResolution, unit: FateUnit, fate: str) -> None:
    """Takes it off the field, with its relays."""
    for each in (*(member for member in attached_characters(resolution.battle, unit) if member.role == "relay"), unit):
        moving.leave(resolution, each, fate)
    close_duels(resolution)
    if not resolution.battle.deploying:
        update_mobs(resolution)
