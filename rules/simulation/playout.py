"""Playing one battle to its end. The same start and seed give the same battle, so any can be opened."""

from collections.abc import Callable, Iterator, Mapping

from msgspec.structs import replace

from rules.base.dice import tiebreak
from rules.base.errors import BadInput
from rules.engine.history import History, Record
from rules.engine.step import Step
from rules.model.battle import Battle
from rules.model.unit import Unit
from rules.opponent.deployment import opening_steps
from rules.opponent.turn import Policy, opponent, play_turn
from rules.simulation.results import BattleResult, Recorder

LONGEST = 150  # turns for each unit, beyond those that it takes to cross the map: then it is a draw


def is_players_character(unit: Unit) -> bool:
    return unit.player or bool(unit.stand_in)


def contenders(battle: Battle) -> tuple[str, ...]:
    """The sides that are still fighting. Raises BadInput if there are fewer than two."""
    present = battle.sides_fighting()
    if len(present) < 2:
        raise BadInput("There is nothing to play out: it takes two sides with units in the fight.")
    return tuple(side.name for side in battle.sides if side.name in present)


def last_play(history: History) -> Record | None:
    """The latest step, apart from any that only chose a stand-in."""
    steps = history.back_from(history.head)
    return next((each for each in steps if set(each.action.get("values", ())) != {"plays_as"}), None)


def starting_point(history: History) -> Battle:
    """The present position or, if the battle has only just begun, the one before it rolled for the order."""
    last = last_play(history)
    return history.at(last.parent) if last and last.action["do"] == "begin" else history.battle


def seed_of(seed: int, number: int) -> int:
    return int(tiebreak(seed, "battle", number) * 2**48)


def for_computer(start: Battle, seed: int) -> Battle:
    """The battle with a new seed, the computer playing every unit, and the stalemate count reset."""
    units = {id: replace(unit, computer=True) for id, unit in start.units.items()}
    awaited = tuple(replace(unit, computer=True) for unit in start.reinforcements)
    return replace(
        start, seed=seed, units=units, reinforcements=awaited, last_harm_round=start.round if start.round > 1 else 0
    )


def steps_of(
    battle: Battle, policies: Mapping[str, Policy] | None = None, quiet: bool = False
) -> Iterator[tuple[int, Step]]:
    """Every step to the end, each with the count of turns so far.

    Sides with no policy have the opponent, and only they prepare for the battle.
    """
    turns, most = 0, len(battle.roster) * (LONGEST + 2 * max(battle.field.width, battle.field.height))
    if battle.deploying:
        sides = [side.name for side in battle.sides if (policies or {}).get(side.name, opponent) is opponent]
        for step in opening_steps(battle, sides, quiet):
            battle = step.battle
            yield turns, step
    while battle.outcome is None and turns < most:
        turns += 1
        side = battle.units[battle.turn].side if battle.turn else ""
        for step in play_turn(battle, policies.get(side, opponent) if policies else opponent, quiet):
            battle = step.battle
            yield turns, step
            if battle.outcome:
                return


def play_out(
    start: Battle,
    seed: int,
    number: int = 1,
    policies: Mapping[str, Policy] | None = None,
    stop: Callable[[], bool] = lambda: False,
) -> BattleResult | None:
    """Battle `number` of the run with this seed, or None if it was told to `stop`."""
    battle, recorder = for_computer(start, seed_of(seed, number)), Recorder(start)
    turns = players_turns = 0
    for turn, step in steps_of(battle, policies, quiet=True):
        if turn % 16 == 0 and stop():
            return None
        if turn > turns and (acting := battle.acting) and is_players_character(acting):
            players_turns += 1
        recorder.see(battle, step)
        battle, turns = step.battle, turn
    return recorder.result(battle, number, turns, players_turns)


def replay(start: Battle, seed: int, number: int, each: Callable[[Battle], object] = lambda _: None) -> History:
    """Battle `number` of the run with this seed, with its whole log, standing at its end.

    `each` is shown the battle after every step, and may raise to give up.
    """
    history = History(for_computer(start, seed_of(seed, number)))
    for _, step in steps_of(history.battle):
        history.commit(step)
        each(step.battle)
    return history
