"""Where to end a move. Each consideration is a board of centres with a score, and the scores add up."""

from collections.abc import Iterable

from msgspec import Struct

from rules.field.bitboards import Board, Frame, board_of, board_of_all
from rules.field.squares import CONTACT, Square, apart
from rules.mechanics import ranges
from rules.opponent import approach
from rules.opponent.ends import Ends, ScoredBoard
from rules.opponent.objective import Objective
from rules.opponent.prospects import Prospect, Prospects
from rules.opponent.risks import is_loose, risks
from rules.opponent.situation import NEAREST, WARY, Situation

MOST_TRIES = 4  # ends that may turn out worse than they seemed before it gives up on attacking
INERTIA = 0.0003  # less than the weakest pull gains by half a step, or a unit would stall in a narrow place


class Position(Struct, frozen=True):
    to: Square  # which may be where it is
    why: str
    shoots_first: bool = False


def best_position(situation: Situation, objective: Objective) -> Position:
    if _is_content(situation, objective) or (ends := Ends(situation)).all == ends.here:
        return Position(situation.at, objective.why)
    pulls = _pulls(ends, objective)
    peaceful = _added(pulls, [(INERTIA, ends.here), *risks(ends, objective)])
    least, safest = _ranked(peaceful)[0]
    if objective.fights and situation.foes and situation.foes[0][0] <= situation.range + situation.stride:
        prospects, tries = Prospects(ends, objective), MOST_TRIES
        for score, board in _ranked(_added(peaceful, prospects.gains())):
            if tries < MOST_TRIES and score < least:
                break  # the attacks that are left are not worth their risk
            while board and tries:
                bit = ends.frame.bit(end := ends.pick(board))
                if (attacks := prospects.at(end)) is not None:
                    shoots_first = bit != ends.here and prospects.shoots_first(bit)
                    why = "shoots, and gives ground" if shoots_first and objective.wary else _aim(attacks)
                    return Position(end, why or _reason(objective, bit & pulls[0][1]), shoots_first)
                board, tries = board ^ bit, tries - 1
    return Position(ends.pick(safest), _reason(objective, safest & pulls[0][1]))


def _is_content(situation: Situation, objective: Objective) -> bool:
    """Whether there is plainly nothing to move for, so that no ground need be weighed."""
    if situation.in_melee and not (objective.urgent or objective.prize) and _is_locked(situation):
        return True
    battle, unit, foes = situation.battle, situation.unit, situation.foes[:NEAREST]
    if objective.goals and not any(apart(unit.squares, squares) <= near for squares, near in objective.goals):
        return False
    if situation.in_melee or any(apart(unit.squares, squares) <= near for squares, near in objective.shuns):
        return False
    if objective.fights and foes and foes[0][0] <= situation.range + situation.stride:
        ready = objective.goals and situation.skirmishes and situation.system.ready_reach(battle, unit, False)
        if not ready or not any(away <= ready and ranges.sees(battle, unit, foe) for away, foe in foes):
            return False
    for away, foe, charge in situation.chargers:
        if away <= charge + WARY * objective.wary and is_loose(situation, foe):
            return False
    return situation.system.dangerous_squares(battle).isdisjoint(unit.squares)


def _is_locked(situation: Situation) -> bool:
    """Whether it is a group in a melee that could reach no more enemies without breaking off."""
    unit, system = situation.unit, situation.system
    if not unit.group or unit.stance not in ("attack", "hold"):
        return False
    if not system.dangerous_squares(situation.battle).isdisjoint(unit.squares):
        return False
    if not system.hits_all_in_contact(unit):
        return not situation.skirmishes
    others = [foe for away, foe in situation.foes if CONTACT < away <= CONTACT + unit.move_left]
    if not others:
        return True
    frame, formation = (
        Frame.around(situation.battle.field, situation.at + situation.at, int(situation.stride)),
        situation.mover.formation,
    )
    ends = board_of(frame, (situation.at,), situation.stride) & ~board_of_all(frame, situation.mover.blocking)
    for away, foe in situation.foes:
        if away <= CONTACT:
            ends &= board_of(frame, foe.squares, CONTACT, formation)
    return not any(ends & board_of(frame, foe.squares, CONTACT, formation) for foe in others)


def _pulls(ends: Ends, objective: Objective) -> list[ScoredBoard]:
    """All the ends, scored for nearing the objective. A unit with no goal is drawn to its own square."""
    rest, pulls, levels = ends.all, [], [(0.0, ends.here)]
    if objective.goals:
        levels = approach.levels(ends.situation, objective, ends.step_costs, rest, ends.here)
    least, most = levels[0][0], levels[-1][0] + 1
    for cost, board in levels:
        pulls.append((objective.pull * (most - cost) / (most - least) + (0 if cost else objective.prize), board))
        rest ^= board
    return [*pulls, (0, rest)] if rest else pulls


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


def _aim(attacks: list[Prospect]) -> str:
    touched = [each.foe.name for each in attacks if each.limit == CONTACT]
    if len(touched) > 1:
        return f"takes on {' and '.join(touched)} at once"
    return f"engages {touched[0]}" if touched else f"keeps {attacks[0].foe.name} in range" if attacks else ""


def _reason(objective: Objective, foremost: Board) -> str:
    return objective.why if foremost or objective.shuns or not objective.fights else "keeps out of the enemy's charge"
