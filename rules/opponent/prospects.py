"""The attacks that a unit could make from each end of its move."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.field.bitboards import Board
from rules.field.sight import in_sight
from rules.field.squares import CONTACT, Square
from rules.mechanics import ranges
from rules.model.unit import Unit
from rules.opponent.ends import Ends, ScoredBoard
from rules.opponent.lookout import Sighting
from rules.opponent.objective import Objective
from rules.opponent.situation import NEAREST

UNREADY = 0.2  # the share of a shot that counts when it must wait for a later turn


class Prospect(NamedTuple):
    worth: float
    ends: Board
    foe: Unit
    limit: float  # the end of its range band


class Prospects:
    def __init__(self, ends: Ends, objective: Objective) -> None:
        self.ends, self.situation, foes = ends, ends.situation, ends.situation.foes
        quarry = self.situation.sighting(objective.quarry) if objective.quarry else None
        # To break contact with any of these would cost its attack.
        self.opponents = [] if quarry else [foe for away, foe in foes if away <= CONTACT]
        self.attacks: list[Prospect] = []
        self.parting_shot = 0.0  # the worth of an attack that it can make before it moves
        self._find([quarry] if quarry else foes[:NEAREST] + [each for each in foes[NEAREST:] if not each[1].group][:2])

    def _find(self, foes: list[Sighting]) -> None:
        ends, situation = self.ends, self.situation
        battle, system, unit, here = situation.battle, situation.system, situation.unit, ends.here
        limits, standing, moving, free = [CONTACT], CONTACT, CONTACT, ends.all
        if shoots := situation.range > CONTACT:
            limits += [band.squares for band in system.bands(battle, unit) if CONTACT < band.squares < situation.range]
            limits.append(situation.range)
            standing, moving = system.ready_reach(battle, unit, False), system.ready_reach(battle, unit, True)
        for foe in self.opponents:
            free &= ends.touching(0, foe)
        for away, foe in foes:
            if away > situation.range + situation.stride:
                break
            left = free
            for limit in limits if shoots and ranges.sees(battle, unit, foe) else limits[:1]:
                if away > limit + situation.stride or (limit == CONTACT and situation.is_aloft(foe)):
                    continue
                if ring := left & (ends.near(foe.squares, limit) if limit > CONTACT else ends.touching(away, foe)):
                    worth, left = situation.worth(foe, limit), left ^ ring
                    # To leave a melee may take its action.
                    if (
                        ring & here
                        and CONTACT < limit <= standing
                        and system.moves_after_acting
                        and not situation.in_melee
                    ):
                        self.parting_shot = max(self.parting_shot, worth)
                    if limit > moving:
                        self.attacks.append(Prospect(worth * UNREADY, ring & ~here, foe, limit))
                        ring &= here
                    self.attacks.append(Prospect(worth, ring, foe, limit))

    def gains(self) -> list[ScoredBoard]:
        """Only the best attack from each end counts, unless it hits all in contact."""
        sweeps, taken, layers = self.situation.system.hits_all_in_contact(self.situation.unit), 0, []
        for worth, ring, _, limit in sorted(
            self.attacks, key=lambda each: (not sweeps or each.limit > CONTACT, -each.worth)
        ):
            if worth > self.parting_shot:
                layers.append((worth, ring if sweeps and limit == CONTACT else ring & ~taken))
                taken |= ring
        return [*layers, (self.parting_shot, self.ends.all & ~taken)] if self.parting_shot else layers

    def shoots_first(self, end: Board) -> bool:
        """Whether it has a shot from here that is as good as any attack from there."""
        return self.parting_shot > 0 and all(
            each.worth <= self.parting_shot for each in self.attacks if each.ends & end
        )

    def at(self, end: Square) -> list[Prospect] | None:
        """The attacks from there. None if squeezing or an obstacle spoils what was counted on."""
        battle, bit = self.situation.battle, self.ends.frame.bit(end)
        hoped = [each for each in self.attacks if each.ends & bit]
        if not hoped or self.shoots_first(bit):
            return []
        unit = self.situation.unit
        unit = unit if end == unit.at else replace(unit, squares=self.ends.footprint(end))
        if any(ranges.attack_range(battle, unit, foe) > CONTACT for foe in self.opponents):
            return None
        return [
            each
            for each in hoped
            if ranges.attack_range(battle, unit, each.foe) <= each.limit
            and (each.limit == CONTACT or in_sight(battle.field, unit.squares, each.foe.squares))
        ] or None
