"""What the light and the weather do to sight, shots and movement, and what lights the ground."""

from collections.abc import Iterable, Iterator
from math import ceil, dist, sqrt

import numpy as np

from rules.base.tally import Part
from rules.field.field import Field
from rules.field.squares import Footprint
from rules.field.visibility import Mask
from rules.mechanics.essence import EssenceUnit
from rules.mechanics.positions import centre
from rules.model.battle import Battle
from rules.model.sky import LightSource
from rules.model.unit import Unit
from rules.model.units import Index

TORCHLIGHT = 1.5  # squares beyond those who carry the torches
_GLOWING = Index(lambda units: [(id, glow(unit)) for id, unit in units.items() if glow(unit)], "anima", "torches")


def light_sources(battle: Battle) -> Iterator[LightSource]:
    """A hidden unit shows no light."""
    for fire in (*battle.sky.fires, *battle.system.fires(battle)):
        if battle.field.holds(fire.at):
            yield LightSource("fire", fire.at, fire.radius)
    for id, beyond in battle.look_up(_GLOWING):
        if (unit := battle.units[id]).squares and not _is_concealed(battle, unit):
            radius = beyond + round(sqrt(len(unit.squares) - 1)) / 2
            yield LightSource("torches" if beyond == TORCHLIGHT else "anima", centre(unit), radius, unit.id)


def glow(unit: Unit) -> float:
    """How many squares round it its own light reaches."""
    return max(unit.anima_light if isinstance(unit, EssenceUnit) else 0, TORCHLIGHT * unit.torches)


def _is_concealed(battle: Battle, unit: Unit) -> bool:
    return unit.hidden or bool((host := battle.host(unit)) and host.hidden)


def is_lit(battle: Battle, unit: Unit) -> bool:
    return lights_on(battle, unit.squares)


def lights_on(battle: Battle, squares: Footprint) -> bool:
    return any(dist(source.at, square) <= source.radius for source in light_sources(battle) for square in squares)


def lit_ground(field: Field, sources: Iterable[LightSource]) -> Mask:
    lit = np.zeros(field.kinds.shape, np.bool_)
    for source in sources:
        (x, y), reach = source.at, ceil(source.radius)
        rows = slice(max(0, y - reach), min(field.height, y + reach + 1))
        columns = slice(max(0, x - reach), min(field.width, x + reach + 1))
        ys, xs = np.ogrid[rows, columns]
        lit[rows, columns] |= np.hypot(xs - x, ys - y) <= source.radius
    return lit


def visible_within(battle: Battle, unit: Unit) -> int:
    """From how many squares away the unit can be seen."""
    return battle.sky.sight(battle.sky.light != "day" and is_lit(battle, unit))


def shot_penalties(battle: Battle, target: Unit | Footprint) -> tuple[Part, ...]:
    """The dice that a shot loses. Darkness takes none if the target is lit."""
    sky = battle.sky
    if sky.is_clear_day:
        return ()
    squares = target.squares if isinstance(target, Unit) else target
    dark = 0 if sky.light == "day" or lights_on(battle, squares) else sky.of_light.shots
    return tuple(part for part in ((dark, sky.light), (sky.of_weather.shots, sky.weather)) if part[0])


def slowed(battle: Battle, unit: Unit, move: float) -> float:
    """What is left of a Move, to the nearest half square. Flyers and ships are not slowed."""
    sky = battle.sky
    if sky.is_clear_day or unit.travel in ("fly", "sail"):
        return move
    share = sky.of_light.move * sky.of_weather.move / 10_000
    return move if share == 1 else min(move, max(0.5, int(2 * move * share + 0.5) / 2))
