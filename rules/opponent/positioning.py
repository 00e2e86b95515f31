"""Where to end a move. Each consideration is a board of centres with a score, and the scores add up."""

from collections.abc import Iterator

from rules.base.dice import tiebreak
from rules.field.bitboards import Board, board_of, fitting_centres
from rules.field.routes import Reach
from rules.field.sight import in_sight
from rules.field.squares import CONTACT, Square, distance
from rules.mechanics import ranges
from rules.mechanics.marching import step_costs_this_turn
from rules.mechanics.positions import remaining_move
from rules.model.unit import Unit
from rules.opponent import approach
from rules.opponent.objectives import Objective
from rules.opponent.situation import Situation

ScoredBoard = tuple[float, Board]

NEAREST = 4  # the enemies that it weighs up
MOST_TRIES = 4  # ends that may turn out worse than they seemed before it gives up on attacking
# Against what its own attack is worth, each as a share of what the enemy's attack would do to it:
CHARGED = 0.45  # ending within the charge of an enemy that is free and coming on
TOUCHED = 0.25  # ending in contact
BROKEN_OFF = 0.5  # leaving contact, which may fail, and may cost its attack
HAZARD = 0.25  # for ending on dangerous ground, on the scale of `System.worth`
INERTIA = 0.0003  # less than the weakest pull gains by half a step, or a unit would stall in a narrow place
FARTHEST_CHARGE = 14


class Positioning:
    def __init__(self, situation: Situation, objective: Objective) -> None:
        self.situation, self.objective = situation, objective
        battle, unit = situation.battle, situation.unit
        allowance = remaining_move(unit)
        step_costs = step_costs_this_turn(battle, situation.mover, unit, allowance.left)
        self.reach = Reach.this_turn(step_costs, situation.at, allowance)
        self.frame, self.ends = step_costs.frame, self.reach.affordable(allowance)
        self.stride = max(allowance.left, CONTACT)
        self.attacks: list[tuple[float, Board, Unit, float]] = []

    def _near(self, foe: Unit, limit: float) -> Board:
        return board_of(self.frame, foe.squares, limit, self.situation.mover.formation) & self.ends

    def _pulls(self) -> list[ScoredBoard]:
        """Scores for nearing the objective. A unit with no goal is drawn to its own square."""
        objective, here = self.objective, self.frame.bit(self.situation.at)
        if not objective.goals:
            return [(objective.pull, here)]
        levels = approach.levels(self.situation, objective.goals, self.frame, self.ends)
        least, most = levels[0][0], levels[-1][0] + 1
        return [(objective.pull * (most - cost) / (most - least), board) for cost, board in levels]

    def _risks(self) -> Iterator[ScoredBoard]:
        situation, objective = self.situation, self.objective
        if dangerous := situation.system.dangerous_squares(situation.battle):
            yield -HAZARD, board_of(self.frame, dangerous, 0, situation.mover.formation) & self.ends
        if not situation.foes or situation.foes[0][0] > FARTHEST_CHARGE + self.stride:
            return
        # Troops that fight hand to hand may wait for the enemy, but gain nothing by backing away.
        steady = objective.fights and not situation.skirmishes()
        committed = steady and situation.foes[0][0] <= CONTACT
        for away, foe in situation.foes[:NEAREST]:
            charge = self._charge(foe)
            if away > charge + self.stride:
                continue
            touching = self._near(foe, CONTACT)
            if away <= CONTACT and objective.fights:
                yield (1 if committed else BROKEN_OFF) * situation.worth(foe), touching
            if steady and not committed and self._outmatched(foe):
                yield -situation.threat(foe), self._near(foe, charge)
            if committed or not objective.caution:
                continue
            busy = not objective.wary and situation.engaged(foe)
            is_advancing = objective.wary or situation.is_advancing(foe)
            if busy and steady:
                # It joins a friend's fight in any case, but would rather not be caught in the same blow.
                if touching and situation.system.hits_all_in_contact(foe):
                    yield -min(TOUCHED * situation.threat(foe), situation.worth(foe) / 2), touching
            elif (is_advancing or busy) and touching:
                yield -objective.caution * TOUCHED * situation.threat(foe), touching
            if is_advancing and not busy and not (steady and away <= charge):
                yield -objective.caution * CHARGED * situation.threat(foe), self._near(foe, charge)

    def _outmatched(self, foe: Unit) -> bool:
        """The faster side need not meet a stronger group alone: it gives way until a friend engages it."""
        situation = self.situation
        free = situation.outpaces(foe) and foe.group and situation.is_advancing(foe) and not situation.engaged(foe)
        return free and situation.threat(foe) > situation.worth(foe)

    def _charge(self, foe: Unit) -> float:
        battle = self.situation.battle
        speed = battle.system.speed(battle, foe)
        if battle.system.footing(battle, foe) == "hard":
            # A first step is always allowed, even a diagonal one. Only a group's is worth losing shots for.
            speed = max(speed / 2, CONTACT if foe.group else 0)
        return min(CONTACT + speed, FARTHEST_CHARGE)

    def _gains(self) -> list[ScoredBoard]:
        """Scores for the attacks that each square allows. Only the best counts, unless it hits all in contact."""
        situation, battle, unit = self.situation, self.situation.battle, self.situation.unit
        limits = [CONTACT]
        if situation.range > CONTACT:
            bands = situation.system.bands(battle, unit)
            limits += [band.squares for band in bands if CONTACT < band.squares < situation.range]
            limits.append(situation.range)
        for away, foe in situation.foes[:NEAREST]:
            if away > situation.range + self.stride:
                break
            closer, blind = 0, len(limits) > 1 and not ranges.sees(battle, unit, foe)
            for limit in limits[:1] if blind else limits:
                if away <= limit + self.stride and (ring := self._near(foe, limit) & ~closer):
                    self.attacks.append((situation.worth(foe, limit), ring, foe, limit))
                    closer |= ring
        hits_all_in_contact, taken, layers = situation.system.hits_all_in_contact(unit), 0, []
        for worth, ring, _, limit in sorted(
            self.attacks, key=lambda attack: (not (hits_all_in_contact and attack[3] == CONTACT), -attack[0])
        ):
            layers.append((worth, ring if hits_all_in_contact and limit == CONTACT else ring & ~taken))
            taken |= ring
        return layers

    def _ranked(self, layers: list[ScoredBoard]) -> list[ScoredBoard]:
        """The ends, split into boards of equal score, best first."""
        parts = [(0.0, self.ends)]
        for score, board in layers:
            split = []
            for total, part in parts:
                if inside := part & board:
                    split.append((total + score, inside))
                if inside != part:
                    split.append((total, part ^ inside))
            parts = split
        merged: dict[float, Board] = {}
        for total, part in parts:
            total = round(total, 9)
            merged[total] = merged.get(total, 0) | part
        return sorted(merged.items(), reverse=True)

    def _pick_square(self, board: Board) -> Square:
        """One of the squares that are cheapest to reach, chosen by `tiebreak`."""
        cheapest = next(front & board for front in self.reach.fronts if front & board)
        squares = list(self.frame.squares(cheapest))
        if len(squares) == 1:
            return squares[0]
        battle = self.situation.battle
        return squares[int(tiebreak(battle.seed, self.situation.unit.id, battle.round) * len(squares))]

    def _targets(self, end: Square) -> list[Unit] | None:
        """Whom it could attack from there. None if squeezing or an obstacle spoils what was counted on."""
        situation, bit = self.situation, self.frame.bit(end)
        hoped = [(foe, limit) for _, ring, foe, limit in self.attacks if ring & bit]
        if not hoped:
            return []
        if end == situation.at:
            squares = situation.unit.squares
        elif fitting_centres(self.reach.step_costs.free, situation.mover.formation, self.frame.stride) & bit:
            squares = situation.mover.formation.at(end)
        else:
            way = self.reach.route(end)
            squares = situation.mover.footprint_after(way.path if way else (), situation.unit.squares)
        return [
            foe
            for foe, limit in hoped
            if distance(squares, foe.squares) <= limit
            and (limit == CONTACT or in_sight(situation.battle.field, squares, foe.squares))
        ] or None

    def best(self) -> tuple[Square, str]:
        """Where to go, which may be where it is, and why."""
        here = self.frame.bit(self.situation.at)
        if self.ends == here:
            return self.situation.at, ""
        pulls = self._pulls()
        layers = [(INERTIA, here), *pulls, *self._risks()]
        tries = MOST_TRIES if self.objective.fights else 0
        for score, board in self._ranked(layers + self._gains()) if tries else ():
            if tries < MOST_TRIES and score < self._ranked(layers)[0][0]:
                break  # the attacks that are left are not worth their risk
            while board and tries:
                end = self._pick_square(board)
                if (targets := self._targets(end)) is not None:
                    return end, self._why(end, targets, pulls[0][1])
                board, tries = board ^ self.frame.bit(end), tries - 1
        end = self._pick_square(self._ranked(layers)[0][1])
        return end, self._why(end, [], pulls[0][1])

    def _why(self, end: Square, targets: list[Unit], foremost: Board) -> str:
        bit = self.frame.bit(end)
        touched = [
            foe.name for _, ring, foe, limit in self.attacks if limit == CONTACT and ring & bit and foe in targets
        ]
        if len(touched) > 1:
            return f"takes on {' and '.join(touched)} at once"
        if touched:
            return f"engages {touched[0]}"
        if targets:
            return f"keeps {targets[0].name} in range"
        return self.objective.why if foremost & bit or not self.objective.fights else "keeps out of the enemy's charge"
