"""What a unit knows when its turn comes. The opponent learns of enemies through nothing else."""

from functools import cached_property, lru_cache
from itertools import islice, repeat
from math import dist
from operator import attrgetter

from rules.base.dice import tiebreak
from rules.field.areas import areas
from rules.field.squares import CONTACT, Bounds, boxes, distance, gap
from rules.mechanics import ranges, sky
from rules.mechanics.orders import order_in_force
from rules.mechanics.positions import centre, flies, mover_for, remaining_move
from rules.mechanics.victory import STALEMATE, rounds_to_stalemate
from rules.model.battle import Battle
from rules.model.unit import Unit
from rules.opponent.tempers import HABITS

SHORT = 3.5  # a typical distance to shoot from
FARTHEST_CHARGE = 14
DECISIVE = 4  # how much more an enemy counts if its loss decides the battle
DANGER = 0.5  # the power of an enemy's strength in its value
LEADER = 2  # the value of a commander
GANG = 0.6  # what each friend in contact with an enemy adds to its value, for blows wear down its guard
MOST_FOES = 12
VAST = 50  # squares
NEIGHBOURS = 10  # the friends that a unit keeps step with

Sighting = tuple[float, Unit]  # an enemy, and the range to it

_at, _squares = attrgetter("at"), attrgetter("squares")
_tiebreak = lru_cache(4096)(tiebreak)


class Situation:
    def __init__(self, battle: Battle, unit: Unit) -> None:
        self.battle, self.system, self.unit = battle, battle.system, unit
        self.at = centre(unit)
        self.habits = next(HABITS[side.temper] for side in battle.sides if side.name == unit.side)
        side, others = unit.side, [each for each in battle.units.values() if each.state == "fighting"]
        self.friends = [each for each in others if each.side == side and each is not unit and each.at]
        self.foes = self._sightings([each for each in others if each.side != side and not each.hidden and each.at])
        self.order = order_in_force(battle, unit) if unit.standing_order else None
        if (order := self.order) and order.target and battle.round >= order.from_round:
            self.order = order if self.sighting(order.target) else None
        self.mover = mover_for(battle, unit)
        self.range = self.system.reach(battle, unit)
        if self.foes and not battle.sky.is_clear_day:
            self.range = min(self.range, max(CONTACT, sky.visible_within(battle, self.foes[0][1])))
        self.is_free = not self.order and unit.stance in ("attack", "skirmish")  # to take any part in the plan
        self._worths: dict[tuple[str, float], float] = {}
        self._threats: dict[str, float] = {}
        self._charges: dict[str, float] = {}
        self._values: dict[str, float] = {}
        self._engaged: dict[str, int] = {}

    def _sightings(self, enemies: list[Unit]) -> list[Sighting]:
        """Nearest first, and then by lot. Of a great army, only the nearest and those on whom the battle turns."""
        battle, unit = self.battle, self.unit
        seen = self._spotted if battle.fog.mode == "sight" else None
        if len(enemies) > MOST_FOES:
            named = {goal.unit for goal in battle.goals} | {unit.standing_order and unit.standing_order.target}
            marked = [each for each in enemies if each.id in named] if len(named) > 1 or None not in named else []
            nearest = islice(filter(seen, self._by_distance(enemies)), MOST_FOES)
            enemies = [*(each for each in nearest if each.id not in named), *filter(seen, marked)]
        elif seen:
            enemies = list(filter(seen, enemies))
        ours, seed, ranked = boxes(unit.squares), battle.seed, []
        for foe in enemies:
            if not foe.bystander:
                away = gap(ours, boxes(foe.squares))
                away = ranges.attack_range(battle, unit, foe) if away <= CONTACT else away
                ranked.append((away, _tiebreak(seed, foe.id), foe.id, foe))
        return [(away, foe) for away, _, _, foe in sorted(ranked)]

    def _by_distance(self, units: list[Unit]) -> list[Unit]:
        """Between centres, which is quick, but from the edge of a vast group."""
        apart = list(map(dist, repeat(self.at), map(_at, units)))
        if max(map(len, map(_squares, units))) >= VAST:
            for index, each in enumerate(units):
                if len(each.squares) >= VAST:
                    apart[index] = distance((self.at,), each.squares)
        return [units[index] for index in sorted(range(len(units)), key=apart.__getitem__)]

    def _spotted(self, foe: Unit) -> bool:
        battle, sight = self.battle, self.battle.fog.sight
        return any(
            ranges.gap(eyes, foe) <= sight and ranges.sees(battle, eyes, foe) for eyes in (self.unit, *self.friends)
        )

    def sighting(self, id: str | None) -> Sighting | None:
        """None unless that is an enemy whom its side can see."""
        return next((each for each in self.foes if each[1].id == id), None)

    @cached_property
    def neighbours(self) -> list[Unit]:
        """Its nearest friends."""
        if len(self.friends) <= NEIGHBOURS:
            return self.friends
        return self._by_distance(self.friends)[:NEIGHBOURS]

    @cached_property
    def line(self) -> list[Unit]:
        """The neighbouring groups that fight hand to hand."""
        return [friend for friend in self.neighbours if self.is_line_troops(friend)]

    @cached_property
    def is_supported(self) -> bool:
        """Whether its side is fighting on without it, so that it may pick its fights."""
        others = any(friend.group for friend in self.neighbours)
        return (
            others
            and (self.battle.last_harm_round >= self.battle.round - 2 or not self.battle.last_harm_round)
            and self.far_from_stalemate()
        )

    def is_line_troops(self, unit: Unit) -> bool:
        on_land = unit.group and unit.engine == "none" and unit.travel != "sail" and not unit.attached
        return on_land and not unit.bystander and self.system.reach(self.battle, unit) <= SHORT

    def strikes_all(self, foe: Unit) -> bool:
        """Whether it seeks a melee, in which its blow falls on all whom it touches."""
        return self.system.hits_all_in_contact(foe) and self.is_line_troops(foe)

    def value(self, foe: Unit) -> float:
        """How much harm to that enemy counts: the more, the harder it hits."""
        if (known := self._values.get(foe.id)) is None:
            battle, system = self.battle, self.system
            blow = self.threat(foe)
            if system.reach(battle, foe) > SHORT:
                blow = max(blow, system.worth(battle, foe, self.unit, SHORT))
            known = min(max(blow / self._own_blow, 0.1), 4) ** DANGER
            if not foe.group and system.commands(battle, foe):
                known = LEADER
            known *= 1 + GANG * min(self.engaged(foe), 2)
            if any(goal.unit == foe.id for goal in battle.goals):
                known = DECISIVE
            self._values[foe.id] = known
        return known

    @cached_property
    def _own_blow(self) -> float:
        """What it would do to its own like, as a measure for the blows of others."""
        worth, battle, unit = self.system.worth, self.battle, self.unit
        return max(
            worth(battle, unit, unit, CONTACT), worth(battle, unit, unit, SHORT) if self.range > SHORT else 0, 0.01
        )

    def worth(self, foe: Unit, distance: float = CONTACT) -> float:
        """What attacking it from so far away would do, times its `value`."""
        if (known := self._worths.get((foe.id, distance))) is None:
            known = self.system.worth(self.battle, self.unit, foe, distance) * self.value(foe)
            self._worths[foe.id, distance] = known
        return known

    def threat(self, foe: Unit) -> float:
        if (known := self._threats.get(foe.id)) is None:
            known = self._threats[foe.id] = self.system.worth(self.battle, foe, self.unit, CONTACT)
        return known

    @cached_property
    def melee_has_begun(self) -> bool:
        """Whether a friend is fighting one of the nearest enemy groups."""
        return any(foe.group and self.engaged(foe) for _, foe in self.foes[:4])

    def engaged(self, foe: Unit) -> int:
        """How many friends already keep it busy."""
        if (known := self._engaged.get(foe.id)) is None:
            theirs = boxes(foe.squares)
            known = 0
            if gap(self._all_neighbours_boxes, theirs) <= CONTACT:
                known = sum([gap(theirs, boxes(each.squares)) <= CONTACT for each in self.neighbours])
            self._engaged[foe.id] = known
        return known

    @cached_property
    def _all_neighbours_boxes(self) -> list[Bounds]:
        return [box for friend in self.neighbours for box in boxes(friend.squares)]

    def charge(self, foe: Unit) -> float:
        """From how far away it can come into contact in one move."""
        if (known := self._charges.get(foe.id)) is None:
            speed = self.system.speed(self.battle, foe) + (foe.move_left and remaining_move(foe).carry)
            if self.system.footing(self.battle, foe) == "hard":
                # A first step is always allowed, even a diagonal one. Only a group's is worth losing shots for.
                speed = max(speed / 2, CONTACT if foe.group else 0)
            known = self._charges[foe.id] = min(CONTACT + speed, FARTHEST_CHARGE)
        return known

    def is_aloft(self, foe: Unit) -> bool:
        """Whether it flies beyond this unit's blows."""
        return flies(self.battle, foe) and ranges.contact(self.battle, self.unit, foe) == "none"

    def can_get_to(self, foe: Unit) -> bool:
        field = areas(self.battle.field, self.mover.access)
        return field.at(self.at) == field.at(centre(foe)) and not self.is_aloft(foe)

    def outpaces(self, foe: Unit) -> bool:
        """Whether all ground is easy for it and hard for that enemy, so that it can choose when they meet."""
        return self.mover.footing == "easy" and self.system.footing(self.battle, foe) == "hard"

    def far_from_stalemate(self) -> bool:
        return rounds_to_stalemate(self.battle) > STALEMATE

    def is_advancing(self, foe: Unit) -> bool:
        """Whether an enemy is worth waiting for: it moved last turn, and no stalemate is near."""
        return self.battle.round == 1 or (foe.last_step > 0 and self.far_from_stalemate())

    @cached_property
    def under_fire(self) -> bool:
        """Whether an enemy is aiming at it, or can shoot it at will."""
        battle = self.battle
        return any(CONTACT < away <= self.system.ready_reach(battle, foe, False) for away, foe in self.foes[:4])

    @cached_property
    def is_patient(self) -> bool:
        """Whether it waits for an enemy who is waiting too. A whole side loses patience in the same round."""
        return self.battle.round % self.habits.patience > 0 and self.far_from_stalemate() and not self.under_fire

    @cached_property
    def skirmishes(self) -> bool:
        """Whether it prefers to shoot: by its stance, or because it does as much harm from a distance."""
        if self.unit.stance == "skirmish" or self.range <= CONTACT or not self.foes:
            return self.unit.stance == "skirmish"
        nearest = self.foes[0][1]
        return self.unit.engine == "artillery" or self.worth(nearest, min(self.range, SHORT)) >= self.worth(nearest)
