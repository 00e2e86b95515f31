"""Where to end a move. Each consideration is a board of centres with a score, and the scores add up."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.base.dice import tiebreak
from rules.field.bitboards import Board, Frame, board_of, fitting_centres
from rules.field.field import Field, per_field
from rules.field.routes import Reach
from rules.field.sight import in_sight
from rules.field.squares import CONTACT, Square
from rules.mechanics import ranges
from rules.mechanics.marching import step_costs_this_turn
from rules.mechanics.positions import centre, remaining_move
from rules.model.unit import Unit
from rules.opponent import approach
from rules.opponent.objective import Objective
from rules.opponent.situation import FARTHEST_CHARGE, SHORT, Situation

ScoredBoard = tuple[float, Board]

NEAREST = 4  # the enemies that it weighs up
MOST_TRIES = 4  # ends that may turn out worse than they seemed before it gives up on attacking
# Against what its own attack is worth, each as a share of what the enemy's attack would do to it:
CHARGED = 1.8  # ending within the charge of an enemy that is free and coming on
CAUGHT = 0.9  # the same, for one who does not mean to fight hand to hand
TOUCHED = 0.25  # ending in contact
BROKEN_OFF = 0.5  # leaving contact, which may fail, and may cost its attack
HAZARD = 0.25  # for ending on dangerous ground, on the scale of `System.worth`
INERTIA = 0.0003  # less than the weakest pull gains by half a step, or a unit would stall in a narrow place
EXCHANGE = 0.5  # coming to blows with an enemy whom nobody is fighting
SHUNNED = 1.5  # as a share of the pull
UNREADY = 0.2  # the share of a shot that counts when it must wait for a later turn
CORNERED = 0.07  # as a share of a charge, for each ring nearer to the edge of the map


@per_field(16)
def _edges(field: Field, frame: Frame) -> tuple[Board, ...]:
    """The squares at each of several depths from each pair of the map's edges."""
    right, bottom = field.width - 1, field.height - 1
    pairs = (
        tuple((x, y) for x in (0, right) for y in range(field.height)),
        tuple((x, y) for y in (0, bottom) for x in range(field.width)),
    )
    return tuple(board_of(frame, pair, depth) for pair in pairs for depth in (0, 1, 3, 5))


def _added(parts: list[ScoredBoard], layers: Iterable[ScoredBoard]) -> list[ScoredBoard]:
    """The parts, split wherever a layer adds its score to some of their squares."""
    for score, board in layers:
        if board:
            split = []
            for total, part in parts:
                if inside := part & board:
                    split.append((total + score, inside))
                if inside != part:
                    split.append((total, part ^ inside))
            parts = split
    return parts


def _ranked(parts: list[ScoredBoard]) -> list[ScoredBoard]:
    """Best first. Those that tie are joined, or one direction would always be favoured."""
    joined: dict[float, Board] = {}
    for total, part in parts:
        joined[total] = joined.get(total, 0) | part
    return sorted(joined.items(), reverse=True)


def stays_put(situation: Situation, objective: Objective) -> bool:
    """Whether there is plainly nothing to move for, so that no ground need be weighed."""
    if situation.is_locked and not (objective.urgent or objective.prize):
        return True
    if objective.goals or objective.shuns or situation.system.dangerous_squares(situation.battle):
        return False
    stride = max(situation.unit.move_left, CONTACT)
    reach = stride + situation.range if objective.fights else 0
    return all(away > max(reach, situation.charge(foe) + 2 * objective.wary) for away, foe in situation.foes[:NEAREST])


class Positioning:
    def __init__(self, situation: Situation, objective: Objective) -> None:
        self.situation, self.objective = situation, objective
        battle, unit, mover = situation.battle, situation.unit, situation.mover
        allowance = remaining_move(unit)
        self.step_costs = step_costs_this_turn(battle, mover, unit, allowance.left)
        self.reach = Reach.this_turn(self.step_costs, situation.at, allowance)
        self.frame, self.ends, self.formation = self.step_costs.frame, self.reach.affordable(allowance), mover.formation
        self.here = self.reach.fronts[0]
        self.stride = max(allowance.left, CONTACT)
        self.attacks: list[tuple[float, Board, Unit, float]] = []
        # To break contact with any of these would cost its attack.
        bound = situation.in_melee and not objective.quarry
        self.opponents = [foe for away, foe in situation.foes if away <= CONTACT] if bound else []
        self.parting_shot = 0.0  # the worth of an attack that it can make before it moves

    def _near(self, foe: Unit, limit: float) -> Board:
        return board_of(self.frame, foe.squares, limit, self.formation) & self.ends

    def _touching(self, away: float, foe: Unit) -> Board:
        """The ends at which the two could come to blows."""
        board = board_of(self.frame, foe.squares, CONTACT, self.formation) & self.ends
        if board and self.step_costs.levels:
            board &= approach.on_level_of(self.step_costs, foe.squares)
        return board | self.here if away <= CONTACT else board & ~self.here

    def _pulls(self) -> list[ScoredBoard]:
        """All the ends, scored for nearing the objective. A unit with no goal is drawn to its own square."""
        objective, rest, pulls = self.objective, self.ends, []
        levels = (
            approach.levels(self.situation, objective, self.step_costs, rest) if objective.goals else [(0, self.here)]
        )
        least, most = levels[0][0], levels[-1][0] + 1
        for cost, board in levels:
            pulls.append((objective.pull * (most - cost) / (most - least) + (0 if cost else objective.prize), board))
            rest ^= board
        return [*pulls, (0, rest)] if rest else pulls

    def _risks(self) -> Iterator[ScoredBoard]:
        situation, objective = self.situation, self.objective
        yield INERTIA, self.here
        if dangerous := situation.system.dangerous_squares(situation.battle):
            yield -HAZARD, board_of(self.frame, dangerous, 0, self.formation)
        for squares, near in objective.shuns:
            for ring in near, near - 1, near - 2, near - 3:  # one who is caught inside makes its way out
                if ring < 0 or not (board := board_of(self.frame, squares, ring, self.formation) & self.ends):
                    break
                yield -SHUNNED * objective.pull, board
        if not situation.foes or situation.foes[0][0] > FARTHEST_CHARGE + self.stride:
            return
        # Troops that fight hand to hand may wait for the enemy, but gain nothing by backing away.
        steady = objective.fights and not objective.quarry and not situation.skirmishes
        for away, foe in situation.foes[:NEAREST]:
            if away <= CONTACT and objective.fights:
                yield (1 if steady else BROKEN_OFF) * situation.worth(foe), self._touching(away, foe)
            if steady and situation.in_melee:
                continue
            if away <= (charge := situation.charge(foe)) + self.stride + 2 * objective.wary:
                yield from self._meeting(away, foe, charge) if steady else self._evading(away, foe, charge)

    def _meeting(self, away: float, foe: Unit, charge: float) -> Iterator[ScoredBoard]:
        """It would rather charge than be charged, but does not hang back while its friends fight."""
        situation = self.situation
        caution = self.objective.caution * situation.habits.caution
        if not caution or situation.engaged(foe):
            return
        threat, coming = situation.threat(foe), situation.is_advancing(foe)
        if touching := self._touching(away, foe):
            cost = EXCHANGE * caution * threat  # with no friends to do the fighting, it cannot be so choosy
            yield -(cost if situation.is_supported else min(cost, situation.worth(foe) / 2)), touching
        if coming and foe.group and situation.outpaces(foe) and threat > situation.match(foe)[0]:
            yield -threat * situation.value(foe), self._near(foe, charge)  # it need not meet a stronger group alone
        waits = away > charge and (coming or (foe.group and situation.is_patient)) and not situation.melee_has_begun
        if waits and self._can_be_charged(foe, touching):
            yield -caution * CHARGED * threat, self._near(foe, charge) & ~touching

    def _evading(self, away: float, foe: Unit, charge: float) -> Iterator[ScoredBoard]:
        """A shooter, a commander or a hunter keeps out of the way of those who are free to catch it."""
        situation, objective = self.situation, self.objective
        touching = self._touching(away, foe)
        if not objective.caution or not self._can_be_charged(foe, touching):
            return
        threat, busy = objective.caution * situation.threat(foe), situation.engaged(foe)
        coming = objective.wary or situation.is_advancing(foe) or (foe.group and situation.is_patient)
        if (coming or busy) and foe.id != objective.quarry:
            yield -TOUCHED * threat, touching
        if coming and not (busy and situation.unit.group):
            fear = CAUGHT * threat
            if objective.wary and objective.fights and foe.group and not situation.line:
                fear = max(fear, situation.worth(foe, SHORT))  # with time on its side, no shot is worth a melee
            yield -fear, self._near(foe, charge)
            if objective.wary and objective.fights:
                yield from self._room(foe, charge, fear)

    def _can_be_charged(self, foe: Unit, touching: Board) -> bool:
        situation = self.situation
        if situation.unit.travel == "fly" != foe.travel:
            return False
        if touching or not self.step_costs.levels:
            return True
        return not ranges.is_battlement(situation.battle, centre(foe)) and situation.can_get_to(foe)

    def _room(self, foe: Unit, charge: float, fear: float) -> Iterator[ScoredBoard]:
        """A shooter that gives ground wants time to aim, and open country behind it."""
        for spare in 1, 2:
            yield -CORNERED * fear / 2, self._near(foe, charge + spare) & ~self.here
        if foe is self.situation.foes[0][1] and self.situation.foes[0][0] <= charge + 2:
            for edge in _edges(self.situation.battle.field, self.frame):
                yield -CORNERED * fear, edge & self.ends

    def _gains(self) -> list[ScoredBoard]:
        """Scores for the attacks that each square allows. Only the best counts, unless it hits all in contact."""
        situation, battle, unit = self.situation, self.situation.battle, self.situation.unit
        limits = [CONTACT]
        if situation.range > CONTACT:
            bands = situation.system.bands(battle, unit)
            limits += [band.squares for band in bands if CONTACT < band.squares < situation.range]
            limits.append(situation.range)
        here, system = self.here, situation.system
        shoots = len(limits) > 1
        standing = system.ready_reach(battle, unit, False) if shoots else CONTACT
        moving = system.ready_reach(battle, unit, True) if shoots else CONTACT
        quarry = situation.sighting(self.objective.quarry) if self.objective.quarry else None
        targets = situation.foes[:NEAREST] + [each for each in situation.foes[NEAREST:] if not each[1].group][:2]
        free = self.ends
        for foe in self.opponents:
            free &= self._touching(0, foe)
        for away, foe in [quarry] if quarry else targets:
            if away > situation.range + self.stride:
                break
            closer, blind = 0, shoots and not ranges.sees(battle, unit, foe)
            for limit in limits[:1] if blind else limits:
                if away > limit + self.stride or (limit == CONTACT and situation.is_aloft(foe)):
                    continue
                ring = self._near(foe, limit) if limit > CONTACT else self._touching(away, foe)
                if ring := ring & free & ~closer:
                    worth, closer = situation.worth(foe, limit), closer | ring
                    if ring & here and CONTACT < limit <= standing and system.moves_after_acting:
                        self.parting_shot = max(self.parting_shot, worth)
                    if limit > moving:
                        self.attacks.append((worth * UNREADY, ring & ~here, foe, limit))
                        ring &= here
                    self.attacks.append((worth, ring, foe, limit))
        if situation.in_melee:
            self.parting_shot = 0  # to leave a melee may take its action
        hits_all_in_contact, taken, layers = situation.system.hits_all_in_contact(unit), 0, []
        for worth, ring, _, limit in sorted(
            self.attacks, key=lambda attack: (not (hits_all_in_contact and attack[3] == CONTACT), -attack[0])
        ):
            if worth > self.parting_shot:
                layers.append((worth, ring if hits_all_in_contact and limit == CONTACT else ring & ~taken))
                taken |= ring
        return [*layers, (self.parting_shot, self.ends & ~taken)] if self.parting_shot else layers

    def shoots_first(self, end: Square) -> bool:
        """Whether it has a shot from here that is as good as any attack from there."""
        bit = self.frame.bit(end)
        return self.parting_shot > 0 and all(each[0] <= self.parting_shot for each in self.attacks if each[1] & bit)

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
        if not hoped or self.shoots_first(end):
            return []
        if end == situation.at:
            squares = situation.unit.squares
        elif fitting_centres(self.step_costs.free, self.formation, self.frame.stride) & bit:
            squares = self.formation.at(end)
        else:
            way = self.reach.route(end)
            squares = situation.mover.footprint_after(way.path if way else (), situation.unit.squares)
        moved = replace(situation.unit, squares=squares)
        if any(ranges.attack_range(situation.battle, moved, foe) > CONTACT for foe in self.opponents):
            return None
        return [
            foe
            for foe, limit in hoped
            if ranges.attack_range(situation.battle, moved, foe) <= limit
            and (limit == CONTACT or in_sight(situation.battle.field, squares, foe.squares))
        ] or None

    def best(self) -> tuple[Square, str]:
        """Where to go, which may be where it is, and why."""
        situation = self.situation
        if self.ends == self.here:
            return situation.at, ""
        pulls = self._pulls()
        peaceful = _added(pulls, self._risks())
        least, safest = _ranked(peaceful)[0]
        if self.objective.fights and situation.foes and situation.foes[0][0] <= situation.range + self.stride:
            tries = MOST_TRIES
            for score, board in _ranked(_added(peaceful, self._gains())):
                if tries < MOST_TRIES and score < least:
                    break  # the attacks that are left are not worth their risk
                while board and tries:
                    end = self._pick_square(board)
                    if (targets := self._targets(end)) is not None:
                        return end, self._why(end, targets, pulls[0][1])
                    board, tries = board ^ self.frame.bit(end), tries - 1
        end = self._pick_square(safest)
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
        if self.shoots_first(end) and end != self.situation.at and self.objective.wary:
            return "shoots, and gives ground"
        if targets:
            return f"keeps {targets[0].name} in range"
        return (
            self.objective.why
            if foremost & bit or self.objective.shuns or not self.objective.fights
            else "keeps out of the enemy's charge"
        )
