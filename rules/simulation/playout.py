"""Playing one battle to its end. The same start and seed give the same battle, so any can be opened."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from rules.actions.moves import Move
from rules.actions.turns import EndTurn
from rules.base.dice import tiebreak
from rules.base.errors import BadInput
from rules.engine.history import History, Record
from rules.engine.step import Step
from rules.field.squares import Square
from rules.mechanics import victory
from rules.model.battle import Battle
from rules.model.sides import Goal
from rules.model.unit import Unit
from rules.opponent.deployment import opening_steps
from rules.opponent.turn import Policy, opponent, play_turn

LONGEST = 150  # turns for each unit, beyond those that it takes to cross the map: then it is a draw


class UnitResult(Struct, frozen=True, array_like=True):
    lost: int  # fighters
    routed: bool
    out: bool  # of the fight at the end, for any reason
    fell: bool = False  # it was broken or brought down, and did not just leave
    out_in: int = 0  # the round of the playtest in which it left the fight, or 0
    dealt: float = 0  # damage, to its enemies
    taken: float = 0


class Newcomer(Struct, frozen=True, array_like=True):
    """A unit that an event or a rule made in mid-battle."""

    name: str
    side: str
    group: bool
    began: int  # fighters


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
    goal: Goal | None = None  # that decided it
    players_turns: int = 0  # of `turns`, those of players' characters
    newcomers: tuple[tuple[Newcomer, UnitResult], ...] = ()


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


class _Recorder:
    """Notes what befell each unit and where, from how each step changed them."""

    def __init__(self, start: Battle) -> None:
        self.start = start
        self.first = {unit.id: unit for unit in start.roster}  # as each was first seen
        self.removed: dict[str, Unit] = {}
        self.out_in: dict[str, int] = {}
        self.dealt: dict[str, float] = defaultdict(float)
        self.taken: dict[str, float] = defaultdict(float)
        self.fighting: Counter[Square] = Counter()
        self.broken: Counter[Square] = Counter()
        self.routed: set[str] = set()

    def see(self, before: Battle, step: Step) -> None:
        for hit in step.hits:
            self.taken[hit.target] += hit.amount
            dealer, target = before.units.get(hit.by or ""), before.units.get(hit.target)
            if dealer and target and dealer.side != target.side:
                self.dealt[dealer.id] += hit.amount
        olds, news, survivors = before.units, step.battle.units, before.system.survivors
        attacker = None if isinstance(step.action, (EndTurn, Move)) else before.acting
        for id in step.changed:
            was, now = olds.get(id), news.get(id)
            if not (was and now):
                self._came_or_went(was, now)
                continue
            if now.state != was.state and was.standing and not now.standing:
                self._left_the_fight(before, was, now)
            # In some rule sets the blows land only as a turn ends.
            struck = attacker and attacker.side != was.side and now is not was
            if (struck or survivors(now) < survivors(was)) and was.standing:
                self.fighting.update(was.squares)

    def _came_or_went(self, went: Unit | None, came: Unit | None) -> None:
        if came:
            self.first.setdefault(came.id, came)
        elif went:
            self.removed[went.id] = went

    def _left_the_fight(self, before: Battle, was: Unit, now: Unit) -> None:
        self.broken.update(was.squares)
        self.out_in[was.id] = self.rounds(before)
        if was.state == "routing" or now.state == "fleeing" or now.fate == "routed":
            self.routed.add(was.id)

    def rounds(self, battle: Battle) -> int:
        return battle.round - max(self.start.round - 1, 0)

    def result(self, was: Unit, end: Battle) -> UnitResult:
        id, survivors = was.id, end.system.survivors
        now = end.units.get(id) or self.removed.get(id, was)
        lost, out_in = max(0, survivors(was) - survivors(now)), 0 if now.standing else self.out_in.get(id, 0)
        fell = victory.is_slain(now)
        return UnitResult(lost, id in self.routed, not now.standing, fell, out_in, self.dealt[id], self.taken[id])


def play_out(
    start: Battle,
    seed: int,
    number: int = 1,
    policies: Mapping[str, Policy] | None = None,
    stop: Callable[[], bool] = lambda: False,
) -> BattleResult | None:
    """Battle `number` of the run with this seed, or None if it was told to `stop`."""
    battle, recorder = for_computer(start, seed_of(seed, number)), _Recorder(start)
    turns = players_turns = 0
    for turn, step in steps_of(battle, policies, quiet=True):
        if turn % 16 == 0 and stop():
            return None
        if turn > turns and (acting := battle.acting) and is_players_character(acting):
            players_turns += 1
        recorder.see(battle, step)
        battle, turns = step.battle, turn
    winner, goal = battle.outcome.winner if battle.outcome else None, victory.winning_goal(battle)
    return BattleResult(
        number,
        battle.seed,
        winner,
        recorder.rounds(battle),
        turns,
        _margin(battle, winner),
        tuple(recorder.result(unit, battle) for unit in start.roster),
        dict(recorder.fighting),
        dict(recorder.broken),
        goal and replace(goal, held=0, seems_held=None),
        players_turns,
        tuple(
            (Newcomer(unit.name, unit.side, unit.group, start.system.survivors(unit)), recorder.result(unit, battle))
            for unit in list(recorder.first.values())[len(start.roster) :]
        ),
    )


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
