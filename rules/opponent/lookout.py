"""Whom a unit can see from where it stands. The opponent learns of enemies through nothing else."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import repeat
from operator import attrgetter, itemgetter
from typing import TypeVar

from rules.base.cached import cached_property
from rules.base.dice import tiebreak
from rules.field.squares import CONTACT, apart
from rules.mechanics import ranges
from rules.mechanics.positions import centre
from rules.model.battle import FEW, Battle
from rules.model.unit import Unit
from rules.model.units import Index

# In a great battle, it looks no further once it has found so many of the nearest:
NEIGHBOURS, FEWEST_FOES, MOST_FOES = 8, 3, 12
NEARBY = 8  # squares

T = TypeVar("T")
Sighting = tuple[float, Unit]  # an enemy, and the range to it

_squares, _first = attrgetter("squares"), itemgetter(0)
_tiebreak = lru_cache(4096)(tiebreak)


@cache
def _armies(side: str) -> Index[tuple[tuple[str, ...], tuple[str, ...]]]:
    """The ids of that side's units that are fighting, and of its enemies that are fighting and not hidden."""

    def build(units: Mapping[str, Unit]) -> tuple[tuple[str, ...], tuple[str, ...]]:
        fighting = [each for each in units.values() if each.state == "fighting"]
        theirs = tuple(each.id for each in fighting if each.side != side and not each.hidden)
        return tuple(each.id for each in fighting if each.side == side), theirs

    return Index(build, "state", "side", "hidden")


@lru_cache(64)
def _by_lot(seed: int, ids: tuple[str, ...]) -> dict[str, int]:
    """Each with its place, in an order that owes nothing to that of the file."""
    return {id: place for place, id in enumerate(sorted(ids, key=lambda id: _tiebreak(seed, id)))}


def _largest_first(units: Mapping[str, Unit]) -> dict[str, list[str]]:
    sides: dict[str, list[str]] = {}
    for unit in sorted(units.values(), key=lambda each: (each.troops or 0, each.id), reverse=True):
        if unit.group and unit.state == "fighting":
            sides.setdefault(unit.side, []).append(unit.id)
    return sides


_LARGEST = Index(_largest_first, "troops", "group", "state", "side")


class Lookout:
    def __init__(self, battle: Battle, unit: Unit) -> None:
        # With its indexes, it finds the same units near just after a save is opened.
        self.battle, self.unit, self.at = battle.with_memo(), unit, centre(unit)
        self._army, enemies = self.battle.look_up(_armies(unit.side))
        places = _by_lot(battle.seed, enemies)
        # Nearest first, and then by lot.
        self.foes = self._ranked(places) if len(battle.units) <= FEW else self._nearest_foes(places)

    def _nearest_foes(self, places: dict[str, int]) -> list[Sighting]:
        """Of a great army, only the nearest and those on whom the battle turns."""
        battle, unit, fogged = self.battle, self.unit, self.battle.fog.mode == "sight"

        def known(units: Iterable[Unit]) -> list[Unit]:
            return [each for each in units if each.id in places and each.at and (not fogged or self._is_seen(each))]

        near = known(ranges.enemies_near(battle, unit, NEARBY))
        if len(near) < FEWEST_FOES:
            near += ranges.nearest(battle, self.at, FEWEST_FOES, known, 1.5 * NEARBY, besides=unit.side)
        named = {goal.unit for goal in battle.goals} | {unit.standing_order and unit.standing_order.target}
        ids = {each.id for each in near} | {id for id in named if id and id in places}
        foes = self._ranked(sorted(ids, key=places.__getitem__))
        return foes[:MOST_FOES] + [each for each in foes[MOST_FOES:] if each[1].id in named]

    def _ranked(self, ids: Iterable[str]) -> list[Sighting]:
        battle, unit = self.battle, self.unit
        foes = [each for each in map(battle.units.__getitem__, ids) if each.at and not each.bystander]
        if battle.fog.mode == "sight":
            foes = list(filter(self._is_seen, foes))
        ranked = sorted(zip(map(apart, repeat(unit.squares), map(_squares, foes)), foes, strict=True), key=_first)
        if ranked and ranked[0][0] <= CONTACT:
            ranked = [(away if away > CONTACT else ranges.attack_range(battle, unit, foe), foe) for away, foe in ranked]
            ranked.sort(key=_first)
        return ranked

    def _is_seen(self, foe: Unit) -> bool:
        battle, sight, side = self.battle, self.battle.fog.sight, self.unit.side
        return battle.fog.mode != "sight" or any(
            eyes.side == side
            and eyes.state == "fighting"
            and ranges.gap(eyes, foe) <= sight
            and ranges.sees(battle, eyes, foe)
            for eyes in battle.near(foe.squares, sight, only=side)
        )

    def draw(self, choices: Sequence[T]) -> T:
        """One by lot, and by a new lot each round."""
        lot = _tiebreak(self.battle.seed, self.unit.id) * 65_537 * (self.battle.round + 1)
        return choices[int(lot) % len(choices)]

    def sighting(self, id: str | None) -> Sighting | None:
        """None unless that is an enemy whom its side can see."""
        return next((each for each in self.foes if each[1].id == id), None)

    def groups_of(self, side: str) -> Iterator[Unit]:
        """Those that are fighting and can be seen, largest first."""
        for id in self.battle.look_up(_LARGEST).get(side, ()):
            group = self.battle.units[id]
            if side == self.unit.side or (not group.hidden and self._is_seen(group)):
                yield group

    @cached_property
    def friends(self) -> list[Unit]:
        unit = self.unit
        return [each for each in map(self.battle.units.__getitem__, self._army) if each.id != unit.id and each.at]

    @cached_property
    def neighbours(self) -> list[Unit]:
        """Its nearest friends."""
        if len(self.battle.units) <= FEW or len(self._army) <= NEIGHBOURS:
            return self.friends
        id, side = self.unit.id, self.unit.side

        def friends(units: Iterable[Unit]) -> list[Unit]:
            return [
                each for each in units if each.side == side and each.state == "fighting" and each.id != id and each.at
            ]

        return ranges.nearest(self.battle, self.at, NEIGHBOURS, friends, NEARBY / 2, only=side)
