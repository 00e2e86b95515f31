"""What came of one battle, and the recorder that notes it."""

from collections import Counter, defaultdict
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from rules.actions.moves import Move
from rules.actions.turns import EndTurn
from rules.engine.step import Step
from rules.field.squares import Square
from rules.mechanics import victory
from rules.model.battle import Battle
from rules.model.sides import Goal, Stratagem
from rules.model.unit import Unit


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
    stratagem: Stratagem | None = None  # that was rolled for as it began


class Recorder:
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
        olds, news = before.units, step.battle.units
        attacker = None if type(step.action) in (EndTurn, Move) else before.acting
        for id in step.changed:
            was, now = olds.get(id), news.get(id)
            if was is None or now is None:
                self._came_or_went(was, now)
                continue
            if now.state != was.state and was.standing and not now.standing:
                self._left_the_fight(before, was, now)
            # In some rule sets the blows land only as a turn ends.
            struck = attacker and attacker.side != was.side and now is not was
            touched = step.hits or now.troops != was.troops or now.state != was.state
            hurt = touched and before.system.survivors(now) < before.system.survivors(was)
            if (struck or hurt) and was.standing:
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

    def result(self, battle: Battle, number: int, turns: int, players_turns: int) -> BattleResult:
        start = self.start
        winner, goal = battle.outcome.winner if battle.outcome else None, victory.winning_goal(battle)
        return BattleResult(
            number,
            battle.seed,
            winner,
            self.rounds(battle),
            turns,
            _margin(battle, winner),
            tuple(self._unit_result(unit, battle) for unit in start.roster),
            dict(self.fighting),
            dict(self.broken),
            goal and replace(goal, held=0, seems_held=None),
            players_turns,
            tuple(
                (
                    Newcomer(unit.name, unit.side, unit.group, start.system.survivors(unit)),
                    self._unit_result(unit, battle),
                )
                for unit in list(self.first.values())[len(start.roster) :]
            ),
            None if start.stratagem else battle.stratagem,
        )

    def _unit_result(self, was: Unit, end: Battle) -> UnitResult:
        id, survivors = was.id, end.system.survivors
        now = end.units.get(id) or self.removed.get(id, was)
        lost, out_in = max(0, survivors(was) - survivors(now)), 0 if now.standing else self.out_in.get(id, 0)
        fell = victory.is_slain(now)
        return UnitResult(lost, id in self.routed, not now.standing, fell, out_in, self.dealt[id], self.taken[id])


def _margin(battle: Battle, winner: str | None) -> float:
    shares = [
        unit.standing * min(1, battle.system.survivors(unit) / max(unit.first_troops, 1))
        for unit in battle.roster
        if unit.side == winner
    ]
    return fmean(shares) if shares else 0
