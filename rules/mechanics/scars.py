"""Leaves the fallen, trampled ground, scorch marks and rubble where an action's cues say that there was fighting.

A scar that the players see is placed from what they know, and its count never tells how much damage was done.
"""

from collections.abc import Iterator, Sequence
from math import dist, isqrt

from msgspec.structs import replace

from rules.engine.resolution import Resolution
from rules.field.squares import Square, closest_pairs
from rules.mechanics import apparent_ranks, fog
from rules.mechanics.positions import centre
from rules.model.battle import Battle
from rules.model.log import Cue
from rules.model.scars import MOST_IN_ONE, Scar

MOST = 80  # that the players have seen, and as many that they have not. The oldest go.
_MOST_SCORCHED = 6  # squares, for one spell


def leave_scars(resolution: Resolution) -> None:
    before, after, cues = resolution.before, resolution.battle, resolution.cues
    if not any(cue.kind in ("harm", "strike", "shoot", "spell") for cue in cues):
        return
    was_unseen, now_unseen = fog.unseen(before), fog.unseen(after)
    unseen = now_unseen.union(after.fog.missed, (id for id, unit in after.units.items() if unit.hidden))
    unseen |= {id for id in was_unseen if id not in after.units or not after.units[id].squares}
    known, clear = apparent_ranks.apparent(before, was_unseen & unseen), fog.clear_ground(after)
    public = [cue for cue in cues if not unseen & {cue.unit, cue.target}]
    secret = [cue for cue in cues if cue not in public]
    new = [replace(scar, unseen=True) for scar in _scars(before, after, secret)]
    for scar in _scars(known, after, public):
        new.append(replace(scar, unseen=clear is not None and not clear[scar.at[1], scar.at[0]]))
    if new:
        resolution.set(scars=_merged([*after.scars, *new]))


def _scars(before: Battle, after: Battle, cues: Sequence[Cue]) -> Iterator[Scar]:
    fronts: dict[str, Square] = {}  # where each unit was struck
    for cue in cues:
        unit, target = before.units.get(cue.unit), before.units.get(cue.target)
        if not (unit and unit.squares):
            continue
        if cue.kind == "spell":
            stride = 1 + len(cue.area) // _MOST_SCORCHED
            yield from (Scar("scorched", square) for square in cue.area[stride // 2 :: stride] if cue.harmful)
        elif cue.square:
            yield Scar("rubble", cue.square)
        elif cue.kind == "strike" and target and target.squares:
            pairs = closest_pairs(unit.squares, target.squares)
            fronts[target.id] = min((theirs for _, theirs in pairs), key=lambda square: dist(square, centre(unit)))
            if unit.group or target.group:
                yield Scar("trampled", fronts[target.id])
        elif cue.kind == "harm" and cue.text != "-0":
            figure = before.system.badge(before, unit).figure if unit.figure == "auto" else unit.figure
            gone = unit.id not in after.units or not after.units[unit.id].squares
            if unit.group:
                count = min(MOST_IN_ONE, isqrt(len(unit.squares)) + 1)
                yield Scar("fallen", fronts.get(unit.id, centre(unit)), unit.side, figure, count=count)
            if gone:
                yield Scar("banner" if unit.group else "hero", centre(unit), unit.side, figure)


def _merged(scars: Sequence[Scar]) -> tuple[Scar, ...]:
    """Those that are alike become one, which is then the newest."""
    merged: dict[Scar, Scar] = {}
    for scar in scars:
        old = merged.pop(kind := replace(scar, count=1), None)
        most = MOST_IN_ONE if scar.kind == "fallen" else 1 if scar.side else 3
        merged[kind] = replace(scar, count=min(most, old.count + scar.count)) if old else scar
    seen, unseen = ([scar for scar in merged.values() if scar.unseen == each][-MOST:] for each in (False, True))
    return (*seen, *unseen)
