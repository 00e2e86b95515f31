"""Whom a unit can see from where it stands. The opponent learns of enemies through nothing else."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import islice
from operator import attrgetter, itemgetter
from typing import TypeVar

from rules.base.cached import cached_property
from rules.base.dice import tiebreak
from rules.field.squares import CONTACT, apart
from rules.mechanics import ranges
from rules.mechanics.positions import centre
from rules.model.battle import FEW, Battle
from rules.model.unit import Unit
from rules.model.units import Ids, Index, selection

# In a great battle, it looks no further once it has found so many of the nearest:
NEIGHBOURS, FEWEST_FOES, MOST_FOES = 8, 3, 12
NEARBY = 8  # squares

T = TypeVar("T")
Sighting = tuple[float, Unit]  # an enemy, and the range to it

_first, _strength = itemgetter(0), attrgetter("troops", "id")


@cache
def _army(side: str) -> Index[Ids]:
    return selection(lambda unit: unit.side == side and unit.state == "fighting", "side", "state")


@cache
def _enemies(side: str) -> Index[Ids]:
    def is_enemy(unit: Unit) -> bool:
        return unit.side != side and unit.state == "fighting" and not unit.hidden and not unit.bystander

    return selection(is_enemy, "side", "state", "hidden", "bystander")


@cache
def _largest_first(side: str) -> Index[list[str]]:
    def build(units: Mapping[str, Unit]) -> list[str]:
        groups = [unit for unit in units.values() if unit.side == side and unit.group and unit.state == "fighting"]
        return [unit.id for unit in sorted(groups, key=_strength, reverse=True)]

    def amend(ids: list[str], _: object, old: Unit, new: Unit) -> list[str] | None:
        return None if side in (old.side, new.side) else ids

    return Index(build, "troops", "group", "state", "side", amend=amend)


class _Lots(dict[str, float]):
    """A number for each id, that owes nothing to the order of the file."""

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def __missing__(self, id: str) -> float:
        return self.setdefault(id, tiebreak(self.seed, id))


_lots = lru_cache(4)(_Lots)


class Lookout:
    def __init__(self, battle: Battle, unit: Unit) -> None:
        # With its indexes, it finds the same units near just after a save is opened.
        self.battle = battle = battle.with_memo()
        self.unit, self.at, self._lots = unit, centre(unit), _lots(battle.seed)
        enemies = battle.look_up(_enemies(unit.side))
        ids = sorted(enemies if len(battle.units) <= FEW else self._nearest(enemies), key=self._lots.__getitem__)
        foes, ours = [battle.units[id] for id in ids], unit.squares
        if battle.fog.mode == "sight":
            foes = list(filter(self._is_seen, foes))
        ranked = [(apart(ours, foe.squares), foe) for foe in foes if foe.at]
        ranked.sort(key=_first)
        if ranked and ranked[0][0] <= CONTACT:
            ranked = [(away if away > CONTACT else ranges.attack_range(battle, unit, foe), foe) for away, foe in ranked]
            ranked.sort(key=_first)
        self.foes: list[Sighting] = ranked  # nearest first, and then by lot

    def _nearest(self, enemies: Ids) -> set[str]:
        """Of a great army, only the nearest and those on whom the battle turns."""
        battle, unit, found = self.battle, self.unit, set[str]()
        for foe in battle.nearest(self.at, unit.side, own=False):
            if foe.id in enemies and self._is_seen(foe):
                if len(found) == MOST_FOES or (len(found) >= FEWEST_FOES and apart(unit.squares, foe.squares) > NEARBY):
                    break
                found.add(foe.id)
        named = [unit.standing_order and unit.standing_order.target, *(goal.unit for goal in battle.goals)]
        return found | (enemies.keys() & named)

    def _is_seen(self, foe: Unit) -> bool:
        if self.battle.fog.mode != "sight":
            return True
        battle, sight, side = self.battle, self.battle.fog.sight, self.unit.side
        return any(
            eyes.side == side
            and eyes.state == "fighting"
            and ranges.gap(eyes, foe) <= sight
            and ranges.sees(battle, eyes, foe)
            for eyes in battle.near(foe.squares, sight, only=side)
        )

    def draw(self, choices: Sequence[T]) -> T:
        """One by lot, and by a new lot each round."""
        return choices[int(self._lots[self.unit.id] * 65_537 * (self.battle.round + 1)) % len(choices)]

    def sighting(self, id: str | None) -> Sighting | None:
        """None unless that is an enemy whom its side can see."""
        return next((each for each in self.foes if each[1].id == id), None)

    def groups_of(self, side: str) -> Iterator[Unit]:
        """Those that are fighting and can be seen, largest first."""
        for id in self.battle.look_up(_largest_first(side)):
            group = self.battle.units[id]
            if side == self.unit.side or (not group.hidden and self._is_seen(group)):
                yield group

    @property
    def friends(self) -> list[Unit]:
        """The others of its side that are fighting."""
        units, own = self.battle.units, self.unit.id
        return [units[id] for id in self.battle.look_up(_army(self.unit.side)) if id != own]

    @cached_property
    def neighbours(self) -> list[Unit]:
        """Its nearest friends."""
        if len(self.battle.units) <= FEW:
            return self.friends
        nearest = islice(self.battle.nearest(self.at, self.unit.side, own=True), NEIGHBOURS + 1)
        return [each for each in nearest if each.id != self.unit.id][:NEIGHBOURS]
