"""What a unit makes of those round it when its turn comes: whom it could hurt, and who could hurt it."""

from math import inf

from rules.base.cached import cached_property
from rules.field.areas import Areas, areas
from rules.field.mover import Mover
from rules.field.squares import CONTACT, apart
from rules.field.travel import Access
from rules.mechanics import ranges, sky
from rules.mechanics.orders import order_in_force
from rules.mechanics.positions import access_for, centre, flies, mover_for, remaining_move
from rules.mechanics.victory import STALEMATE, rounds_to_stalemate
from rules.model.battle import Battle
from rules.model.unit import Unit
from rules.opponent.lookout import Lookout
from rules.opponent.tempers import HABITS

SHORT = 3.5  # a typical distance to shoot from
FARTHEST_CHARGE = 14
WARY = 2  # the squares that a wary unit likes to have to spare
NEAREST = 4  # the enemies that it weighs up
DECISIVE = 4  # the value of an enemy whose loss decides the battle
LEADER = 1.5  # the value of a commander
GANG = 1.2  # what each friend in contact with an enemy adds to its value, for blows wear down its guard
MOST_ODDS = 5  # no unit counts as more than so many times another


class Situation(Lookout):
    def __init__(self, battle: Battle, unit: Unit) -> None:
        super().__init__(battle, unit)
        self.system = battle.system
        for side in battle.sides:
            if side.name == unit.side:
                self.habits = HABITS[side.temper]
        self.order = order_in_force(battle, unit) if unit.standing_order else None
        if (order := self.order) and order.target and battle.round >= order.from_round:
            self.order = order if self.sighting(order.target) else None
        self.range = self.system.reach(battle, unit)
        if self.range > CONTACT and self.foes and not battle.sky.is_clear_day:
            self.range = min(self.range, max(CONTACT, sky.visible_within(battle, self.foes[0][1])))
        self.is_free = not self.order and unit.stance in ("attack", "skirmish")  # to take any part in the plan
        self.in_melee = bool(self.foes) and self.foes[0][0] <= CONTACT
        self.stride = max(unit.move_left, CONTACT)  # a first step is always allowed
        self._engaged: dict[str, int] = {}
        self._matches: dict[str, tuple[float, float, float]] = {}

    @cached_property
    def mover(self) -> Mover:
        """With only those obstacles that this turn's move could meet."""
        return mover_for(self.battle, self.unit, span=self.stride + 1)

    @cached_property
    def access(self) -> Access:
        return access_for(self.battle, self.unit)

    @cached_property
    def areas(self) -> Areas:
        return areas(self.battle.field, self.access)

    @cached_property
    def line(self) -> list[Unit]:
        """The neighbouring groups that fight hand to hand."""
        return list(filter(self.is_line_troops, self.neighbours))

    @cached_property
    def is_supported(self) -> bool:
        """Whether its side is fighting on without it, so that it may pick its fights."""
        fighting = self.battle.last_harm_round >= self.battle.round - 2 or not self.battle.last_harm_round
        return fighting and self.has_time and any(friend.group for friend in self.neighbours)

    def is_line_troops(self, unit: Unit) -> bool:
        on_land = unit.group and unit.engine == "none" and unit.travel != "sail" and not unit.attached
        return on_land and self.system.reach(self.battle, unit) <= SHORT and not unit.bystander

    def main_body(self, side: str) -> Unit | None:
        """A side's largest group of the line, of those that can be seen."""
        for group in self.groups_of(side):
            if self.is_line_troops(group):
                return group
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
        return any(self.engaged(foe) for _, foe in self.foes[:NEAREST] if foe.group)

    def engaged(self, foe: Unit) -> int:
        """How many friends already keep it busy."""
        if (known := self._engaged.get(foe.id)) is None:
            known = 0
            for friend in self.neighbours:
                known += apart(friend.squares, foe.squares) <= CONTACT
            self._engaged[foe.id] = known
        return known

    def charge(self, foe: Unit) -> float:
        """From how far away it can come into contact in one move."""
        speed = self.system.speed(self.battle, foe) + (foe.move_left and foe.last_step and remaining_move(foe).carry)
        if self.system.footing(self.battle, foe) == "hard":
            # A first step is always allowed, even a diagonal one. Only a group's is worth losing shots for.
            speed = max(speed / 2, CONTACT if foe.group else 0)
        return CONTACT + speed if CONTACT + speed < FARTHEST_CHARGE else FARTHEST_CHARGE

    @cached_property
    def chargers(self) -> list[tuple[float, Unit, float]]:
        """The nearest enemies that could charge some end of its move, or nearly: the range, the enemy, its `charge`."""
        found, margin = [], self.stride + WARY
        for away, foe in self.foes[:NEAREST]:
            if away <= FARTHEST_CHARGE + margin and away <= (charge := self.charge(foe)) + margin:
                found.append((away, foe, charge))
        return found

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
    def has_time(self) -> bool:
        """Whether it can afford to wait: no stalemate is near, nor the round until which its enemy must last."""
        battle, side = self.battle, self.unit.side
        clocks = [goal.rounds - battle.round for goal in battle.goals if goal.kind == "last" and goal.side != side]
        return min(rounds_to_stalemate(battle), *clocks, inf) > STALEMATE

    def is_advancing(self, foe: Unit) -> bool:
        """Whether an enemy is worth waiting for: it moved last turn, and there is time."""
        return self.battle.round == 1 or (foe.last_step > 0 and self.has_time)

    @cached_property
    def under_fire(self) -> bool:
        """Whether an enemy is aiming at it, or can shoot it at will."""
        battle = self.battle
        return any(CONTACT < away <= self.system.ready_reach(battle, foe, False) for away, foe in self.foes[:NEAREST])

    @cached_property
    def is_patient(self) -> bool:
        """Whether it waits for an enemy who is waiting too. A whole side loses patience in the same round."""
        return self.battle.round % self.habits.patience > 0 and self.has_time and not self.under_fire

    @cached_property
    def skirmishes(self) -> bool:
        """Whether it prefers to shoot: by its stance, or because it does as much harm from a distance."""
        battle, unit, worth = self.battle, self.unit, self.system.worth
        if unit.stance == "skirmish" or self.range <= CONTACT or not self.foes:
            return unit.stance == "skirmish"
        foe, shot = self.foes[0][1], min(self.range, SHORT)
        return unit.engine == "artillery" or worth(battle, unit, foe, shot) >= worth(battle, unit, foe, CONTACT)


def _odds(dealt: float, taken: float) -> float:
    """By Lanchester's square law."""
    odds: float = (dealt / (taken or 1e-9)) ** 0.5
    return MOST_ODDS if odds > MOST_ODDS else odds if odds > 1 / MOST_ODDS else 1 / MOST_ODDS
