"""Playing one battle to its end. The same start and seed give the same battle, so any can be opened."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from rules import play
from rules.actions.moves import Move
from rules.actions.turns import Begin, EndTurn
from rules.base.dice import tiebreak
from rules.base.errors import BadInput
from rules.engine.history import History, Record
from rules.engine.step import Step
from rules.field.squares import Square
from rules.model.battle import Battle
from rules.opponent.turn import Policy, opponent, play_turn

LONGEST = 150  # turns for each unit, beyond those that it takes to cross the map: then it is a draw


class UnitResult(Struct, frozen=True, array_like=True):
    lost: int  # fighters
    routed: bool
    out: bool  # of the fight at the end, for any reason


class BattleResult(Struct, frozen=True):
    number: int  # from 1
    seed: int  # of this battle alone
    winner: str | None
    rounds: int
    turns: int
    margin: float  # the share of the winner's strength that is still in the fight
    units: tuple[UnitResult, ...]  # in the order of the file
    fighting: dict[Square, int]  # attacks suffered on each square
    broken: dict[Square, int]  # units that routed or fell there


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
    """Every step to the end, each with the count of turns so far. Sides with no policy have the opponent."""
    turns, most = 0, len(battle.roster) * (LONGEST + 2 * max(battle.field.width, battle.field.height))
    if battle.deploying:
        step = play.resolve(battle, Begin(), quiet=quiet)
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


class _Recorder:
    """Notes where units were attacked and where they broke, from how each step changed them."""

    def __init__(self) -> None:
        self.fighting: Counter[Square] = Counter()
        self.broken: Counter[Square] = Counter()
        self.routed: set[str] = set()

    def see(self, before: Battle, step: Step) -> None:
        after, survivors = step.battle, before.system.survivors
        attacker = None if isinstance(step.action, EndTurn | Move) else before.acting
        for id, was in before.units.items():
            if was is (now := after.units.get(id, was)) or not was.standing:
                continue
            if not now.standing:
                self.broken.update(was.squares)
                if was.state == "routing" or now.state == "fleeing" or now.fate == "routed":
                    self.routed.add(was.id)
            # In some rule sets the blows land only as a turn ends.
            if (attacker and attacker.side != was.side) or survivors(now) < survivors(was):
                self.fighting.update(was.squares)


def play_out(
    start: Battle,
    seed: int,
    number: int = 1,
    policies: Mapping[str, Policy] | None = None,
    stop: Callable[[], bool] = lambda: False,
) -> BattleResult | None:
    """Battle `number` of the run with this seed, or None if it was told to `stop`."""
    battle, turns, recorder = for_computer(start, seed_of(seed, number)), 0, _Recorder()
    for turns, step in steps_of(battle, policies, quiet=True):
        if turns % 16 == 0 and stop():
            return None
        recorder.see(battle, step)
        battle = step.battle
    winner, survivors = battle.outcome.winner if battle.outcome else None, start.system.survivors
    units = tuple(
        UnitResult(max(0, survivors(was) - survivors(now)), now.id in recorder.routed, not now.standing)
        for was in start.roster
        for now in [battle.units.get(was.id, was)]
    )
    rounds = battle.round - max(start.round - 1, 0)
    heat = dict(recorder.fighting), dict(recorder.broken)
    return BattleResult(number, battle.seed, winner, rounds, turns, _margin(battle, winner), units, *heat)


def _margin(battle: Battle, winner: str | None) -> float:
    shares = [
        unit.standing * min(1, battle.system.survivors(unit) / max(unit.first_troops, 1))
        for unit in battle.roster
        if unit.side == winner
    ]
    return fmean(shares) if shares else 0


def replay(start: Battle, seed: int, number: int, each: Callable[[Battle], object] = lambda _: None) -> History:
    """Battle `number` of the run with this seed, with its whole log, standing at its end.

    `each` is shown the battle after every step, and may raise to give up.
    """
    history = History(for_computer(start, seed_of(seed, number)))
    for _, step in steps_of(history.battle):
        history.commit(step)
        each(step.battle)
    return history
