"""What a unit stands to lose at each end of its move."""

from collections.abc import Iterator

from rules.field.bitboards import Board, Frame, board_of
from rules.field.field import Field, per_field
from rules.field.squares import CONTACT
from rules.mechanics import ranges
from rules.mechanics.positions import centre
from rules.model.unit import Unit
from rules.opponent.ends import Ends, ScoredBoard
from rules.opponent.objective import Objective
from rules.opponent.situation import SHORT, Situation

# Each as a share of what the enemy's attack would do to it:
CHARGED = 1.8  # ending within the charge of an enemy that is free and coming on
EXCHANGE = 0.8  # coming to blows with an enemy whom nobody is fighting
CAUGHT, TOUCHED = 0.9, 0.25  # the same two, for one who does not mean to fight hand to hand
BROKEN_OFF = 0.5  # as a share of its own attack: leaving contact, which may fail
HAZARD = 0.25  # for ending on dangerous ground, on the scale of `System.worth`
SHUNNED = 1.5  # as a share of the pull
CORNERED = 0.07  # as a share of a charge, for each ring nearer to the edge of the map


def risks(ends: Ends, objective: Objective) -> Iterator[ScoredBoard]:
    situation = ends.situation
    if (dangerous := situation.system.dangerous_squares(situation.battle)) and situation.has_time:
        yield -HAZARD, ends.near(dangerous, 0)
    for squares, near in objective.shuns:
        for ring in near, near - 1, near - 2, near - 3:  # one who is caught inside makes its way out
            if ring < 0 or not (board := ends.near(squares, ring)):
                break
            yield -SHUNNED * objective.pull, board
    if not situation.chargers:
        return
    hand_to_hand = objective.fights and not objective.quarry and not situation.skirmishes
    for away, foe, charge in situation.chargers:
        if away <= CONTACT and objective.fights:
            yield (1 if hand_to_hand else BROKEN_OFF) * situation.worth(foe), ends.touching(away, foe)
        if not objective.caution or (hand_to_hand and situation.in_melee):
            continue
        if objective.wary or away <= charge + situation.stride:
            yield from (_meeting if hand_to_hand else _evading)(ends, objective, away, foe, charge)


def _meeting(ends: Ends, objective: Objective, away: float, foe: Unit, charge: float) -> Iterator[ScoredBoard]:
    """It would rather charge than be charged, but neither backs away nor hangs back while its friends fight."""
    situation = ends.situation
    if not situation.habits.caution or situation.engaged(foe):
        return
    caution, threat = objective.caution * situation.habits.caution, situation.threat(foe)
    coming, touching = situation.is_advancing(foe), ends.touching(away, foe)
    if touching:
        cost = EXCHANGE * caution * threat  # with no friends to do the fighting, it cannot be so choosy
        yield -(cost if situation.is_supported else min(cost, situation.worth(foe) / 2)), touching
    if coming and foe.group and situation.outpaces(foe) and situation.odds(situation.unit, foe) < 1:
        yield -threat * situation.value(foe), ends.near(foe.squares, charge)  # it need not meet a stronger group alone
    waits = away > charge and (coming or (foe.group and situation.is_patient)) and not situation.melee_has_begun
    if waits and _can_be_charged(ends, foe, touching):
        yield -CHARGED * caution * threat, ends.near(foe.squares, charge) & ~touching


def _evading(ends: Ends, objective: Objective, away: float, foe: Unit, charge: float) -> Iterator[ScoredBoard]:
    """A shooter, a commander or a hunter keeps out of the way of those who are free to catch it."""
    situation, touching = ends.situation, ends.touching(away, foe)
    if not _can_be_charged(ends, foe, touching):
        return
    coming = objective.wary or situation.is_advancing(foe) or (foe.group and situation.is_patient)
    if touching and foe.id != objective.quarry and (coming or situation.engaged(foe)):
        yield -TOUCHED * objective.caution * situation.threat(foe), touching
    if not coming or not is_loose(situation, foe):
        return
    fear, gives_ground = CAUGHT * objective.caution * situation.threat(foe), objective.wary and objective.fights
    if gives_ground and foe.group and not situation.line:
        fear = max(fear, situation.worth(foe, SHORT))  # with time on its side, no shot is worth a melee
    yield -fear, ends.near(foe.squares, charge)
    if gives_ground:  # it wants time to aim, and open country behind it
        for spare in 1, 2:
            yield -CORNERED * fear / 2, ends.near(foe.squares, charge + spare) & ~ends.here
        if foe is situation.foes[0][1] and away <= charge + 2:
            for edge in _edges(situation.battle.field, ends.frame):
                yield -CORNERED * fear, edge & ends.all


def is_loose(situation: Situation, foe: Unit) -> bool:
    """Whether it could turn on the unit. A group need not break off a melee to strike an individual."""
    return not situation.unit.group or not situation.engaged(foe)


def _can_be_charged(ends: Ends, foe: Unit, touching: Board) -> bool:
    situation = ends.situation
    if situation.unit.travel == "fly" != foe.travel:
        return False
    if touching or not ends.step_costs.levels:
        return True
    return not ranges.is_battlement(situation.battle, centre(foe)) and situation.can_get_to(foe)


@per_field(16)
def _edges(field: Field, frame: Frame) -> tuple[Board, ...]:
    """The squares at each of several depths from each pair of the map's edges."""
    right, bottom = field.width - 1, field.height - 1
    pairs = (
        tuple((x, y) for x in (0, right) for y in range(field.height)),
        tuple((x, y) for y in (0, bottom) for x in range(field.width)),
    )
    return tuple(board_of(frame, pair, depth) for pair in pairs for depth in (0, 1, 3, 5))
