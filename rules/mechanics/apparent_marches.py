"""The way that a unit seems to march, when it really goes round a group that the players cannot see."""

from msgspec.structs import replace

from rules.engine.resolution import Resolution
from rules.field.routes import route
from rules.field.squares import distance
from rules.mechanics.apparent_ranks import apparent
from rules.mechanics.positions import attached_to, holds_ground, mover_for


def straighten(resolution: Resolution, was_unseen: frozenset[str]) -> None:
    """Gives each such move a `seen_path`, and leaves the unit facing along it."""
    before = resolution.before
    unseen_groups = [before.units[id].squares for id in was_unseen if holds_ground(before.units[id])]
    for index, cue in enumerate(resolution.cues):
        unit = before.units.get(cue.unit)
        if not (cue.path and unit) or unit.id in was_unseen or unit.side in before.players:
            continue
        if any(distance(cue.path, squares) <= len(unit.squares) + 1 for squares in unseen_groups):
            way = route(mover_for(apparent(before, was_unseen), unit), cue.path[0], cue.path[-1], quick=True)
            if way and way.steps and way.path != cue.path:
                resolution.cues[index] = replace(cue, seen_path=way.path)
                (from_x, from_y), (x, y) = way.path[-2:]
                for each in (unit, *attached_to(resolution.battle, unit)):
                    resolution.update(each, facing=(x - from_x, y - from_y))
