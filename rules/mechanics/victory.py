"""Who has won: by standing alone, by the scenario's goals, or nobody, in a stalemate."""

from msgspec.structs import replace

from rules.base.names import fold
from rules.engine.resolution import Resolution
from rules.field.field import Field, per_field
from rules.field.squares import Square
from rules.mechanics.deployment import OPPOSITE, strip
from rules.model.battle import Battle
from rules.model.sides import Goal, Outcome
from rules.model.unit import Unit
from rules.model.units import SIDES_FIGHTING

STALEMATE = 12  # bloodless rounds, beyond those that it takes to cross the map
_EDGES = {f"{edge} edge": edge for edge in OPPOSITE}  # every map has these zones


def update_outcome(resolution: Resolution) -> None:
    """Run after every action."""
    battle = resolution.battle
    if battle.deploying:
        if battle.outcome:
            resolution.set(outcome=None)
        return
    in_full_swing = len(battle.look_up(SIDES_FIGHTING)) > 1 and battle.round <= battle.last_harm_round + STALEMATE
    if in_full_swing and not (battle.goals or battle.outcome or battle.system.verdict(battle)):
        return
    if battle.goals and battle.round > resolution.before.round > 0:
        resolution.set(goals=tuple(replace(goal, held=_held_after_round(battle, goal)) for goal in battle.goals))
        battle = resolution.battle
    outcome = _by_goal(battle) or _verdict(battle) or _by_rout(battle) or _unless_outlasted(battle, _stalemate(battle))
    if outcome != battle.outcome:
        resolution.set(outcome=outcome)
        if outcome and not (battle.outcome and battle.outcome.winner == outcome.winner):
            resolution.say(outcome.headline, note=outcome.reason)


def apparent(known: Battle) -> Outcome | None:
    """How it looks to the players, given only the units that they know of.

    The true outcome would give away a hidden enemy by failing to come. In fog, no rout is ever certain.
    """
    if known.deploying:
        return None
    sides = sides_known(known)
    goals = tuple(_as_counted(goal) for goal in known.goals if goal.side in sides)
    known = replace(known, goals=goals, outcome=known.apparent_outcome or known.outcome)
    rout = _by_rout(known)
    if rout and known.fog.mode != "off" and rout.winner in known.players:
        rout = None
    return _by_goal(known) or _verdict(known) or rout


def sides_known(known: Battle) -> set[str]:
    return {*known.players, *known.fog.met, *(unit.side for unit in known.units.values())}


def judge_apparent(resolution: Resolution, known_before: Battle, known: Battle) -> None:
    """Keeps the players' own count of the rounds that each zone is held, and the outcome that they see."""
    shown = apparent(known_before)
    if len(known_before.goals) == len(known.goals):
        counted = replace(known, outcome=shown)
        pairs = zip(known_before.goals, known.goals, strict=True)
        known = replace(known, goals=tuple(_recounted(resolution, known_before, counted, *pair) for pair in pairs))
    shown = apparent(replace(known, outcome=shown, apparent_outcome=None))
    changes = known.goals, None if shown == resolution.battle.outcome else shown
    if changes != (resolution.battle.goals, resolution.battle.apparent_outcome):
        resolution.set(goals=changes[0], apparent_outcome=changes[1])


def _recounted(resolution: Resolution, known_before: Battle, known: Battle, old: Goal, goal: Goal) -> Goal:
    if goal.kind != "hold" or (old.kind, old.side, old.zone) != (goal.kind, goal.side, goal.zone):
        return goal
    seems, zone = _as_counted(old), zone_named(known, goal.zone)
    held = _held_after_round(known, seems) if known.round > known_before.round > 0 else seems.held
    found = [unit for id, unit in resolution.before.units.items() if id in known.units and id not in known_before.units]
    # They learn the truth on finding someone in the zone, or on being ambushed after they seemed to win.
    if any(not zone.isdisjoint(unit.squares) or (unit.hidden and held >= goal.rounds) for unit in found):
        held = goal.held
    return replace(goal, seems_held=None if held == goal.held else held)


def _as_counted(goal: Goal) -> Goal:
    return goal if goal.seems_held is None else replace(goal, held=goal.seems_held)


def zone_names(battle: Battle) -> list[str]:
    """Those of the map, and then its edges."""
    return [*dict.fromkeys(zone.name for zone in battle.field.zones if zone.name), *_EDGES]


def zone_named(battle: Battle, name: str) -> frozenset[Square]:
    return _zone_named(battle.field, name)


@per_field(64)
def _zone_named(field: Field, name: str) -> frozenset[Square]:
    drawn = frozenset().union(*(zone.squares for zone in field.zones if fold(zone.name) == fold(name)))
    edge = None if drawn else _EDGES.get(fold(name))
    return strip(field, edge, 1) if edge else drawn


def _held_after_round(battle: Battle, goal: Goal) -> int:
    """A zone is held for a round when only that side stands in it at the round's end."""
    if goal.kind != "hold" or battle.outcome:
        return goal.held
    zone = zone_named(battle, goal.zone)
    present = {u.side for u in battle.units.values() if u.state == "fighting" and not zone.isdisjoint(u.squares)}
    return goal.held + 1 if present == {goal.side} else 0


def _by_goal(battle: Battle) -> Outcome | None:
    """A side that loses at the very end of its last round has not lasted."""
    met = battle.goals and {outcome: goal for goal in battle.goals if (outcome := _met(battle, goal))}
    if not met:
        return None
    if battle.outcome and (battle.outcome in met or battle.outcome == _by_rout(battle)):
        return battle.outcome  # what comes after the victory does not take it back
    first = [outcome for outcome, goal in met.items() if goal.kind != "last"] or list(met)
    return first[0] if len({each.winner for each in first}) == 1 else Outcome(None, "Both sides met their goals.")


def _verdict(battle: Battle) -> Outcome | None:
    return _unless_outlasted(battle, battle.system.verdict(battle))


def _unless_outlasted(battle: Battle, outcome: Outcome | None) -> Outcome | None:
    """A deadlock is no draw where one side has only to last."""
    if outcome is None or outcome.winner:
        return outcome
    lasting = [goal for goal in battle.goals if goal.kind == "last" and goal.side in battle.sides_fighting()]
    return _sure_to_last(lasting[0]) if len({goal.side for goal in lasting}) == 1 else outcome


def _sure_to_last(goal: Goal) -> Outcome:
    return Outcome(goal.side, f"Nothing can stop it lasting to the end of round {goal.rounds}.")


def winning_goal(battle: Battle) -> Goal | None:
    """The goal that decided the battle, if one did. One to `protect` is the loser's."""
    return next((goal for goal in battle.goals if battle.outcome and _met(battle, goal) == battle.outcome), None)


def _met(battle: Battle, goal: Goal) -> Outcome | None:
    if goal.kind == "hold" and goal.held >= goal.rounds:
        return Outcome(goal.side, f"It held {goal.zone}.")
    if goal.kind == "last" and battle.outcome and battle.outcome == _sure_to_last(goal):
        return battle.outcome
    if goal.kind == "last" and battle.round > goal.rounds:
        return Outcome(goal.side, f"It lasted to the end of round {goal.rounds}.")
    if (ward := battle.units.get(goal.unit or "")) is None:
        return None
    if goal.kind == "escape":
        escaped = Outcome(goal.side, f"{ward.name} reached {goal.zone}.")
        there = ward.state == "fighting" and not zone_named(battle, goal.zone).isdisjoint(
            (battle.host(ward) or ward).squares
        )
        return escaped if there or battle.outcome == escaped else None
    if goal.kind == "slay" and is_slain(ward):
        return Outcome(goal.side, f"{ward.name} was {'broken' if ward.group else 'brought down'}.")
    if goal.kind == "protect" and not ward.standing and ward.fate != "withdrew":
        others = battle.sides_fighting() - {goal.side}
        return Outcome(others.pop() if len(others) == 1 else None, f"{ward.name} was lost.")
    return None


def is_slain(unit: Unit) -> bool:
    """A group need only be broken. An individual who gets away is not slain."""
    if unit.group:
        return not unit.standing and unit.fate != "withdrew"
    return unit.state == "out" and unit.fate not in ("withdrew", "fled", "routed", "went to ground")


def _by_rout(battle: Battle) -> Outcome | None:
    left = battle.sides_fighting()
    if len(left) > 1 or len(left.union(unit.side for unit in battle.units.values() if not unit.bystander)) < 2:
        return None
    last = next(iter(left), None)
    return Outcome(last, "No other side is left fighting." if last else "Nobody is left fighting.")


def rounds_to_stalemate(battle: Battle) -> int:
    crossing = max(battle.field.width, battle.field.height)
    return battle.last_harm_round + STALEMATE + (crossing // 2 if battle.last_harm_round else crossing) - battle.round


def _stalemate(battle: Battle) -> Outcome | None:
    """Only between computers: people at a table may circle each other for as long as they like."""
    if rounds_to_stalemate(battle) >= 0 or battle.reinforcements:
        return None
    if any(not event.fired and event.when.is_certain for event in battle.events):
        return None
    if all(unit.computer for unit in battle.units.values() if unit.standing):
        return Outcome(None, "Stalemate: neither side can hurt the other.")
    return None
