"""What a unit knows when its turn comes. The opponent learns of enemies through nothing else."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import islice, repeat
from math import dist
from operator import attrgetter

from rules.base.cached import cached_property
from rules.base.dice import tiebreak
from rules.field.areas import Areas, areas
from rules.field.mover import Mover
from rules.field.squares import CONTACT, Bounds, boxes, distance, gap
from rules.field.travel import Access
from rules.mechanics import ranges, sky
from rules.mechanics.orders import order_in_force
from rules.mechanics.positions import access_for, centre, flies, mover_for, remaining_move
from rules.mechanics.victory import STALEMATE, rounds_to_stalemate, zone_named
from rules.model.battle import FEW, Battle
from rules.model.unit import Unit
from rules.model.units import Index
from rules.opponent.tempers import HABITS

SHORT = 3.5  # a typical distance to shoot from
FARTHEST_CHARGE = 14
DECISIVE = 4  # the value of an enemy whose loss decides the battle
LEADER = 1.5  # the value of a commander
HOLDER = 1.4  # multiplies the value of an enemy in a zone, for each side that must hold it
GANG = 1.2  # what each friend in contact with an enemy adds to its value, for blows wear down its guard
MOST_ODDS = 5  # no unit counts as more than so many times another
# In a great battle, it looks no further once it has found so many of the nearest:
NEIGHBOURS, FEWEST_FOES, MOST_FOES = 8, 3, 12
NEARBY = 8  # squares
VAST = 50  # squares

Sighting = tuple[float, Unit]  # an enemy, and the range to it

_at, _squares = attrgetter("at"), attrgetter("squares")
_tiebreak = lru_cache(4096)(tiebreak)


def _largest_first(units: Mapping[str, Unit]) -> dict[str, list[str]]:
    sides: dict[str, list[str]] = {}
    for unit in sorted(units.values(), key=lambda each: (each.troops or 0, each.id), reverse=True):
        if unit.group and unit.state == "fighting":
            sides.setdefault(unit.side, []).append(unit.id)
    return sides


_LARGEST = Index(_largest_first, "troops", "group", "state", "side")


class Situation:
    def __init__(self, battle: Battle, unit: Unit) -> None:
        self.battle, self.system, self.unit = battle, battle.system, unit
        self.at = centre(unit)
        for side in battle.sides:
            if side.name == unit.side:
                self.habits = HABITS[side.temper]
        self.foes = self._sightings()
        self.order = order_in_force(battle, unit) if unit.standing_order else None
        if (order := self.order) and order.target and battle.round >= order.from_round:
            self.order = order if self.sighting(order.target) else None
        self.range = self.system.reach(battle, unit)
        if self.range > CONTACT and self.foes and not battle.sky.is_clear_day:
            self.range = min(self.range, max(CONTACT, sky.visible_within(battle, self.foes[0][1])))
        self.is_free = not self.order and unit.stance in ("attack", "skirmish")  # to take any part in the plan
        self.in_melee = bool(self.foes) and self.foes[0][0] <= CONTACT
        self._matches: dict[str, tuple[float, float, float]] = {}
        self._engaged: dict[str, int] = {}

    def _sightings(self) -> list[Sighting]:
        """Nearest first, and then by lot. Of a great army, only the nearest and those on whom the battle turns."""
        battle, unit = self.battle, self.unit
        if len(battle.units) <= FEW:
            return self._ranked(self._in_sight(self._enemies(battle.units.values())))
        close = self._enemies(battle.near(unit.squares, NEARBY, besides=unit.side))
        foes = [each for each in self._ranked(self._in_sight(close))[:MOST_FOES] if each[0] <= NEARBY]
        if len(foes) < FEWEST_FOES:
            every = self._by_distance(self._enemies(battle.units.values()))
            foes = self._ranked(list(islice(filter(self._is_seen, every), MOST_FOES // 2)))
        named = [goal.unit for goal in battle.goals] + [unit.standing_order and unit.standing_order.target]
        if marked := {id: battle.units[id] for id in named if id in battle.units}:
            known = {foe.id: foe for _, foe in foes}
            return self._ranked(self._in_sight(self._enemies((known | marked).values())))
        return foes

    def _enemies(self, units: Iterable[Unit]) -> list[Unit]:
        side = self.unit.side
        return [
            each for each in units if each.side != side and each.state == "fighting" and not each.hidden and each.at
        ]

    def _in_sight(self, enemies: list[Unit]) -> list[Unit]:
        return list(filter(self._is_seen, enemies)) if self.battle.fog.mode == "sight" else enemies

    def _is_seen(self, foe: Unit) -> bool:
        battle, sight = self.battle, self.battle.fog.sight
        return battle.fog.mode != "sight" or any(
            ranges.gap(eyes, foe) <= sight and ranges.sees(battle, eyes, foe) for eyes in (self.unit, *self.friends)
        )

    def _ranked(self, enemies: list[Unit]) -> list[Sighting]:
        battle, unit, ranked = self.battle, self.unit, []
        ours, seed = boxes(unit.squares), battle.seed
        for foe in enemies:
            if not foe.bystander:
                away = gap(ours, boxes(foe.squares))
                away = ranges.attack_range(battle, unit, foe) if away <= CONTACT else away
                ranked.append((away, _tiebreak(seed, foe.id), foe.id, foe))
        ranked.sort()
        return [(away, foe) for away, _, _, foe in ranked]

    def _by_distance(self, units: list[Unit]) -> list[Unit]:
        """Between centres, which is quick, but from the edge of a vast group."""
        apart = list(map(dist, repeat(self.at), map(_at, units)))
        if max(map(len, map(_squares, units)), default=0) >= VAST:
            for index, each in enumerate(units):
                if len(each.squares) >= VAST:
                    apart[index] = distance((self.at,), each.squares)
        return list(map(units.__getitem__, sorted(range(len(units)), key=apart.__getitem__)))

    def sighting(self, id: str | None) -> Sighting | None:
        """None unless that is an enemy whom its side can see."""
        return next((each for each in self.foes if each[1].id == id), None)

    @cached_property
    def mover(self) -> Mover:
        """With only those obstacles that this turn's move could meet."""
        return mover_for(self.battle, self.unit, move=self.unit.move_left)

    @cached_property
    def access(self) -> Access:
        return access_for(self.battle, self.unit)

    @cached_property
    def areas(self) -> Areas:
        return areas(self.battle.field, self.access)

    def _allies(self, units: Iterable[Unit]) -> list[Unit]:
        side, id = self.unit.side, self.unit.id
        return [each for each in units if each.side == side and each.state == "fighting" and each.id != id and each.at]

    @cached_property
    def friends(self) -> list[Unit]:
        return self._allies(self.battle.units.values())

    @cached_property
    def neighbours(self) -> list[Unit]:
        """Its nearest friends."""
        if len(self.battle.units) <= FEW:
            return self.friends
        for limit in NEARBY / 2, 2 * NEARBY:
            near = self._by_distance(self._allies(self.battle.near((self.at,), limit)))[:NEIGHBOURS]
            if len(near) == NEIGHBOURS and dist(self.at, centre(near[-1])) <= limit:
                return near
        return self._by_distance(self.friends)[:NEIGHBOURS]

    @cached_property
    def line(self) -> list[Unit]:
        """The neighbouring groups that fight hand to hand."""
        return list(filter(self.is_line_troops, self.neighbours))

    @cached_property
    def is_supported(self) -> bool:
        """Whether its side is fighting on without it, so that it may pick its fights."""
        fighting = self.battle.last_harm_round >= self.battle.round - 2 or not self.battle.last_harm_round
        return fighting and self.far_from_stalemate and any(friend.group for friend in self.neighbours)

    def is_line_troops(self, unit: Unit) -> bool:
        on_land = unit.group and unit.engine == "none" and unit.travel != "sail" and not unit.attached
        return on_land and self.system.reach(self.battle, unit) <= SHORT and not unit.bystander

    def main_body(self, side: str) -> Unit | None:
        """A side's largest group of the line, of those that can be seen."""
        for id in self.battle.look_up(_LARGEST).get(side, ()):
            unit = self.battle.units[id]
            if self.is_line_troops(unit) and (side == self.unit.side or (not unit.hidden and self._is_seen(unit))):
                return unit
        return None

    def blow(self, attacker: Unit, target: Unit) -> float:
        """What its best attack would do, hand to hand or from short range."""
        battle, system = self.battle, self.system
        close = system.worth(battle, attacker, target, CONTACT)
        if system.reach(battle, attacker) <= SHORT:
            return close
        return max(close, system.worth(battle, attacker, target, SHORT))

    def odds(self, unit: Unit, foe: Unit) -> float:
        """How many of that enemy the unit is worth."""
        return _odds(self.blow(unit, foe), self.blow(foe, unit))

    def match(self, foe: Unit) -> tuple[float, float, float]:
        """The share of that enemy that its `blow` destroys, the share of it that the enemy's does, and its value."""
        if not (known := self._matches.get(foe.id)):
            battle, unit = self.battle, self.unit
            ours, theirs = self.blow(unit, foe), self.blow(foe, unit)
            value = LEADER if not foe.group and self.system.commands(battle, foe) else _odds(theirs, ours)
            if engaged := self.engaged(foe):
                value *= 1 + GANG * min(engaged, 2)
            for goal in battle.goals:
                if goal.unit == foe.id:
                    value = max(value, DECISIVE)
                elif goal.kind == "hold" and not zone_named(battle, goal.zone).isdisjoint(foe.squares):
                    value *= HOLDER
            known = self._matches[foe.id] = ours, theirs, value
        return known

    def value(self, foe: Unit) -> float:
        """How much harm to that enemy counts, against the same harm to the unit itself."""
        return self.match(foe)[2]

    def threat(self, foe: Unit) -> float:
        return self.match(foe)[1]

    def worth(self, foe: Unit, distance: float = CONTACT) -> float:
        """What attacking it from so far away would do, times its `value`."""
        ours, _, value = self.match(foe)
        if distance > CONTACT or self.range > CONTACT:
            ours = self.system.worth(self.battle, self.unit, foe, distance)
        return ours * value

    @cached_property
    def melee_has_begun(self) -> bool:
        """Whether a friend is fighting one of the nearest enemy groups."""
        theirs = [box for _, foe in self.foes[:4] if foe.group for box in boxes(foe.squares)]
        return gap(self._neighbours_boxes, theirs) <= CONTACT

    def engaged(self, foe: Unit) -> int:
        """How many friends already keep it busy."""
        if (known := self._engaged.get(foe.id)) is None:
            theirs, known = boxes(foe.squares), 0
            if gap(theirs, self._neighbours_boxes) <= CONTACT:
                for each in self.neighbours:
                    known += gap(theirs, boxes(each.squares)) <= CONTACT
            self._engaged[foe.id] = known
        return known

    @cached_property
    def _neighbours_boxes(self) -> list[Bounds]:
        return [box for friend in self.neighbours for box in boxes(friend.squares)]

    def charge(self, foe: Unit) -> float:
        """From how far away it can come into contact in one move."""
        speed = self.system.speed(self.battle, foe) + (foe.move_left and foe.last_step and remaining_move(foe).carry)
        if self.system.footing(self.battle, foe) == "hard":
            # A first step is always allowed, even a diagonal one. Only a group's is worth losing shots for.
            speed = max(speed / 2, CONTACT if foe.group else 0)
        return min(CONTACT + speed, FARTHEST_CHARGE)

    def is_aloft(self, foe: Unit) -> bool:
        """Whether it flies beyond this unit's blows."""
        return flies(self.battle, foe) and ranges.contact(self.battle, self.unit, foe) == "none"

    def can_get_to(self, foe: Unit) -> bool:
        return self.areas.at(self.at) == self.areas.at(centre(foe)) and not self.is_aloft(foe)

    def outpaces(self, foe: Unit) -> bool:
        """Whether all ground is easy for it and hard for that enemy, so that it can choose when they meet."""
        footing = self.system.footing
        return footing(self.battle, foe) == "hard" and footing(self.battle, self.unit) == "easy"

    @cached_property
    def far_from_stalemate(self) -> bool:
        return rounds_to_stalemate(self.battle) > STALEMATE

    def is_advancing(self, foe: Unit) -> bool:
        """Whether an enemy is worth waiting for: it moved last turn, and no stalemate is near."""
        return self.battle.round == 1 or (foe.last_step > 0 and self.far_from_stalemate)

    @cached_property
    def under_fire(self) -> bool:
        """Whether an enemy is aiming at it, or can shoot it at will."""
        battle = self.battle
        return any(CONTACT < away <= self.system.ready_reach(battle, foe, False) for away, foe in self.foes[:4])

    @cached_property
    def is_patient(self) -> bool:
        """Whether it waits for an enemy who is waiting too. A whole side loses patience in the same round."""
        return self.battle.round % self.habits.patience > 0 and self.far_from_stalemate and not self.under_fire

    @cached_property
    def skirmishes(self) -> bool:
        """Whether it prefers to shoot: by its stance, or because it does as much harm from a distance."""
        battle, unit, worth = self.battle, self.unit, self.system.worth
        if unit.stance == "skirmish" or self.range <= CONTACT or not self.foes:
            return unit.stance == "skirmish"
        foe, shot = self.foes[0][1], min(self.range, SHORT)
        return unit.engine == "artillery" or worth(battle, unit, foe, shot) >= worth(battle, unit, foe, CONTACT)

    @cached_property
    def is_locked(self) -> bool:
        """Whether it is a group in a melee that would gain nothing by moving."""
        unit, system = self.unit, self.system
        if not self.in_melee or not unit.group or unit.stance not in ("attack", "hold"):
            return False
        if not system.dangerous_squares(self.battle).isdisjoint(unit.squares):
            return False
        if not system.hits_all_in_contact(unit):
            return not self.skirmishes
        return not any(CONTACT < away <= CONTACT + unit.move_left for away, _ in self.foes)


def _odds(dealt: float, taken: float) -> float:
    """By Lanchester's square law."""
    return min(max((dealt / (taken or 1e-9)) ** 0.5, 1 / MOST_ODDS), MOST_ODDS)
