"""Where to end a move. Each consideration is a board of centres with a score, and the scores add up."""

from collections.abc import Iterator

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
CHARGED = 0.9  # ending within the charge of an enemy that is free and coming on
TOUCHED = 0.25  # ending in contact
BROKEN_OFF = 0.5  # leaving contact, which may fail, and may cost its attack
HAZARD = 0.25  # for ending on dangerous ground, on the scale of `System.worth`
INERTIA = 0.0003  # less than the weakest pull gains by half a step, or a unit would stall in a narrow place
EXCHANGE = 0.55  # coming to blows with one more enemy
HUDDLED = 0.4  # ending where a group could strike it and a friend with one blow
SHOULDER = 2.5  # squares between two who could be struck so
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
        # To break contact with any of these would cost its attack.
        self.opponents = [foe for away, foe in situation.foes if away <= CONTACT and not objective.quarry]
        self.parting_shot = 0.0  # the worth of an attack that it can make before it moves

    def _near(self, foe: Unit, limit: float) -> Board:
        return board_of(self.frame, foe.squares, limit, self.situation.mover.formation) & self.ends

    def _touching(self, away: float, foe: Unit) -> Board:
        """The ends at which the two could come to blows."""
        board, step_costs = self._near(foe, CONTACT), self.reach.step_costs
        if not board or not step_costs.levels:
            return board
        here = self.frame.bit(self.situation.at)
        return board & approach.on_level_of(step_costs, foe.squares) & ~here | here * (away <= CONTACT)

    def _pulls(self) -> list[ScoredBoard]:
        """Scores for nearing the objective. A unit with no goal is drawn to its own square."""
        objective, here = self.objective, self.frame.bit(self.situation.at)
        if not objective.goals:
            return [(objective.pull, here)]
        levels = approach.levels(self.situation, objective, self.frame, self.ends)
        least, most = levels[0][0], levels[-1][0] + 1
        return [(objective.pull * (most - cost) / (most - least), board) for cost, board in levels]

    def _risks(self) -> Iterator[ScoredBoard]:
        situation, objective = self.situation, self.objective
        if dangerous := situation.system.dangerous_squares(situation.battle):
            yield -HAZARD, board_of(self.frame, dangerous, 0, situation.mover.formation) & self.ends
        for squares, near in objective.shuns:
            for ring in near, near - 1, near - 2, near - 3:  # one who is caught inside makes its way out
                if ring >= 0:
                    board = board_of(self.frame, squares, ring, situation.mover.formation)
                    yield -SHUNNED * objective.pull, board & self.ends
        if not situation.foes or situation.foes[0][0] > FARTHEST_CHARGE + self.stride:
            return
        # Troops that fight hand to hand may wait for the enemy, but gain nothing by backing away.
        steady = objective.fights and not situation.skirmishes and not objective.quarry
        committed = steady and situation.foes[0][0] <= CONTACT
        caution = objective.caution * (situation.habits.caution if steady else 1)
        for away, foe in situation.foes[:NEAREST]:
            charge = situation.charge(foe)
            if away > charge + self.stride + 2 * objective.wary:
                continue
            touching = self._touching(away, foe)
            if away <= CONTACT and objective.fights:
                yield (1 if committed else BROKEN_OFF) * situation.worth(foe), touching
            if steady and not committed and self._outmatched(foe):
                yield -situation.threat(foe), self._near(foe, charge)
            if steady and objective.caution and touching and away > CONTACT:
                yield -self._blow_in_return(foe), touching
            if objective.caution and away > CONTACT and situation.strikes_all(foe):
                yield -HUDDLED * situation.threat(foe), self._huddled(foe, charge) & ~touching
            if committed or not caution or situation.unit.travel == "fly" != foe.travel:
                continue
            if (
                self.reach.step_costs.levels
                and not touching
                and (ranges.is_battlement(situation.battle, centre(foe)) or not situation.can_get_to(foe))
            ):
                continue
            busy = situation.engaged(foe)
            is_advancing = objective.wary or situation.is_advancing(foe) or (foe.group and situation.is_patient)
            if (is_advancing or busy) and touching and foe.id != objective.quarry and not steady:
                yield -caution * TOUCHED * situation.threat(foe), touching
            if steady and (situation.melee_has_begun or situation.system.reach(situation.battle, foe) > SHORT):
                continue  # to hang back would leave its friends to fight alone, or give shooters more shots
            if is_advancing and not (busy and (steady or situation.unit.group)) and not (steady and away <= charge):
                fear = caution * CHARGED * situation.threat(foe)
                if objective.wary and objective.fights and foe.group and not situation.line:
                    fear = max(fear, situation.worth(foe, SHORT))  # with time on its side, no shot is worth a melee
                yield -fear, self._near(foe, charge)
                if objective.wary and objective.fights:
                    yield from self._room(foe, charge, fear)

    def _huddled(self, foe: Unit, charge: float) -> Board:
        """The ends within that enemy's charge, beside a friend who is within it too."""
        beside = 0
        if exposed := self._near(foe, charge):
            for friend in self.situation.neighbours:
                if friend.group and ranges.gap(friend, foe) <= charge:
                    beside |= self._near(friend, SHOULDER)
        return exposed & beside

    def _room(self, foe: Unit, charge: float, fear: float) -> Iterator[ScoredBoard]:
        """A shooter that gives ground wants time to aim, and open country behind it."""
        here = self.frame.bit(self.situation.at)
        for spare in 1, 2:
            yield -CORNERED * fear / 2, self._near(foe, charge + spare) & ~here
        if foe is self.situation.foes[0][1] and self.situation.foes[0][0] <= charge + 2:
            for edge in _edges(self.situation.battle.field, self.frame):
                yield -CORNERED * fear, edge & self.ends

    def _blow_in_return(self, foe: Unit) -> float:
        """What a new contact costs. A unit with no friends to do the fighting cannot be so choosy."""
        situation = self.situation
        if situation.engaged(foe) and not situation.system.hits_all_in_contact(foe):
            return 0
        cost = EXCHANGE * situation.habits.caution * situation.threat(foe)
        return cost if situation.is_supported else min(cost, situation.worth(foe) / 2)

    def _outmatched(self, foe: Unit) -> bool:
        """The faster side need not meet a stronger group alone: it gives way until a friend engages it."""
        situation = self.situation
        if not (foe.group and situation.is_advancing(foe) and situation.habits.caution) or situation.engaged(foe):
            return False
        return situation.outpaces(foe) and situation.threat(foe) > situation.worth(foe)

    def _gains(self) -> list[ScoredBoard]:
        """Scores for the attacks that each square allows. Only the best counts, unless it hits all in contact."""
        situation, battle, unit = self.situation, self.situation.battle, self.situation.unit
        limits = [CONTACT]
        if situation.range > CONTACT:
            bands = situation.system.bands(battle, unit)
            limits += [band.squares for band in bands if CONTACT < band.squares < situation.range]
            limits.append(situation.range)
        here, system = self.frame.bit(situation.at), situation.system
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
        if situation.foes and situation.foes[0][0] <= CONTACT:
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

    def _ranked(self, layers: list[ScoredBoard]) -> list[ScoredBoard]:
        """The ends, split into boards of equal score, best first."""
        parts = [(0.0, self.ends)]
        for score, board in layers:
            if not board:
                continue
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
        if not hoped or self.shoots_first(end):
            return []
        if end == situation.at:
            squares = situation.unit.squares
        elif fitting_centres(self.reach.step_costs.free, situation.mover.formation, self.frame.stride) & bit:
            squares = situation.mover.formation.at(end)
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
        if self.shoots_first(end) and end != self.situation.at and self.objective.wary:
            return "shoots, and gives ground"
        if targets:
            return f"keeps {targets[0].name} in range"
        return (
            self.objective.why
            if foremost & bit or self.objective.shuns or not self.objective.fights
            else "keeps out of the enemy's charge"
        )
