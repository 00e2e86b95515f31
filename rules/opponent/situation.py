"""What a unit knows when its turn comes. The opponent learns of enemies through nothing else."""

from functools import lru_cache

from rules.base.dice import tiebreak
from rules.field.squares import CONTACT, boxes, gap
from rules.mechanics import ranges, sky
from rules.mechanics.orders import order_in_force
from rules.mechanics.positions import centre, mover_for
from rules.mechanics.victory import STALEMATE, rounds_to_stalemate
from rules.model.battle import Battle
from rules.model.unit import Unit

SHORT = 3.5  # a typical distance to shoot from

_tiebreak = lru_cache(4096)(tiebreak)


class Situation:
    def __init__(self, battle: Battle, unit: Unit) -> None:
        self.battle, self.system, self.unit = battle, battle.system, unit
        self.at = centre(unit)
        self.friends: list[Unit] = []
        foes = []
        ours, seed = boxes(unit.squares), battle.seed
        for other in battle.units.values():
            if other.state != "fighting" or other is unit:
                continue
            if other.side == unit.side:
                self.friends.append(other)
            elif not other.hidden and not other.bystander:
                foes.append((gap(ours, boxes(other.squares)), _tiebreak(seed, other.id), other))
        foes.sort(key=lambda entry: entry[:2])
        # Each with its distance, nearest first, and then by lot.
        self.foes: list[tuple[float, Unit]] = [(away, foe) for away, _, foe in foes]
        if battle.fog.mode == "sight":
            self.foes = [(away, foe) for away, foe in self.foes if self._spotted(foe)]
        self.order = order_in_force(battle, unit) if unit.standing_order else None
        if self.order and self.order.target and all(foe.id != self.order.target for _, foe in self.foes):
            self.order = None  # its side cannot see the target
        self.mover = mover_for(battle, unit)
        self.range = self.system.reach(battle, unit)
        if self.foes and not battle.sky.is_clear_day:
            self.range = min(self.range, sky.visible_within(battle, self.foes[0][1]))
        self._worths: dict[tuple[str, float], float] = {}

    def _spotted(self, foe: Unit) -> bool:
        battle, sight = self.battle, self.battle.fog.sight
        return any(
            ranges.gap(eyes, foe) <= sight and ranges.sees(battle, eyes, foe) for eyes in (self.unit, *self.friends)
        )

    def worth(self, foe: Unit, distance: float = CONTACT) -> float:
        """What attacking it from so far away would do. One whose loss decides the battle counts for more."""
        if (known := self._worths.get((foe.id, distance))) is None:
            known = self.system.worth(self.battle, self.unit, foe, distance)
            if any(goal.unit == foe.id for goal in self.battle.goals):
                known *= 3
            self._worths[foe.id, distance] = known
        return known

    def threat(self, foe: Unit) -> float:
        return self.system.worth(self.battle, foe, self.unit, CONTACT)

    def engaged(self, foe: Unit) -> bool:
        """Whether a friend already keeps it busy."""
        theirs = boxes(foe.squares)
        return any(gap(theirs, boxes(friend.squares)) <= CONTACT for friend in self.friends)

    def outpaces(self, foe: Unit) -> bool:
        """Whether all ground is easy for it and hard for that enemy, so that it can choose when they meet."""
        return self.mover.footing == "easy" and self.system.footing(self.battle, foe) == "hard"

    def far_from_stalemate(self) -> bool:
        return rounds_to_stalemate(self.battle) > STALEMATE

    def is_advancing(self, foe: Unit) -> bool:
        """Whether an enemy is worth waiting for: it moved last turn, and no stalemate is near."""
        return self.battle.round == 1 or (foe.last_step > 0 and self.far_from_stalemate())

    def skirmishes(self) -> bool:
        """Whether it prefers to shoot: by its stance, or because it does as much harm from a distance."""
        if self.unit.stance == "skirmish" or self.range <= CONTACT:
            return self.unit.stance == "skirmish"
        nearest = self.foes[0][1]
        return self.worth(nearest, min(self.range, SHORT)) >= self.worth(nearest)
