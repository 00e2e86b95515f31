"""Aiming for a chance: three different small changes, each of which gives it to a side."""

from collections.abc import Collection, Iterator
from functools import partial
from typing import NamedTuple

from msgspec import Struct

from rules.base.schema import KeyInfo
from rules.model.battle import Battle
from rules.model.unit import Unit
from rules.simulation import whatifs
from rules.simulation.playout import contenders, is_players_character
from rules.simulation.search import Target, nearest
from rules.simulation.totals import Rate, Totals
from rules.simulation.traits import PRESENT, main_traits, traits
from rules.simulation.trials import FEWEST_COMPARED, FIRST_STAGE, Trial, Trials
from rules.simulation.whatifs import AS_IT_IS

WANTED = 3
TOLERANCE = 0.05
MOST_STEPS = 2, 6  # in a change: the larger are tried only if the smaller do not serve
MOST_UNITS = 3  # of a side, that are changed singly
MOST_COMBINED = 6  # changes, in one answer
GLANCE = 4  # battles, which show most changes to be too small
HOPELESS_Z = 1.2
LONGER, SPARE_ROUNDS = 1.5, 3  # a battle drags if it is more than so many times as long, and by more than so many
DRAG = 0.1  # of chance: how much nearer a miss must come, to be worth a battle that drags


class Lever(NamedTuple):
    side: str
    trait: str


class WaysToChance(Struct, frozen=True):
    side: str
    chance: float
    usual: Rate
    rounds: int  # the median, as it is
    changes: tuple[Trial, ...]  # those that give it, and then the nearest misses. Empty if it is met already.

    @property
    def target(self) -> Target:
        return _target(self.side, self.chance)

    @property
    def met_already(self) -> bool:
        return round(abs(self.usual.share - self.chance), 9) <= TOLERANCE


class AimProgress:
    """What a search is for, and how far it has got. Another thread may read it."""

    def __init__(self, side: str, chance: float) -> None:
        self.side, self.chance = side, chance
        self.combined = 0  # changes in each answer that is being tried, or 0 before the first
        self.tried, self.of = 0, 1  # ways to make the last of those changes
        self.found = 0

    @property
    def share(self) -> float:
        """It ends when it has found enough, or when it can combine no more."""
        searched = max(0, self.combined - 1 + self.tried / self.of) / MOST_COMBINED
        return 1 - (1 - searched) * (1 - min(self.found, WANTED) / (WANTED + 1))


def drags(totals: Totals, usual_rounds: int) -> bool:
    return totals.rounds_within(0.5) > max(usual_rounds * LONGER, usual_rounds + SPARE_ROUNDS)


def shortfall(side: str, chance: float, usual: Totals, trial: Trial) -> tuple[float, ...]:
    """Least for those that give the chance, and of those for the nearest to the usual length.

    Where one side always wins, only its margin and the damage show progress.
    """
    target, totals, rounds = _target(side, chance), trial.totals, usual.rounds_within(0.5)
    miss, long = abs(target.lead(trial)), drags(totals, rounds)
    if target.is_met(trial):
        return 0, long, abs(totals.rounds_within(0.5) - rounds), miss
    rising = 1 if usual.win_rate(side).share < chance else -1
    return 1, miss + DRAG * long, -rising * (totals.mean_margin(side) + totals.share_of_damage(side))


def _target(side: str, chance: float) -> Target:
    return Target(chance, TOLERANCE, lambda totals: totals.win_rate(side), risk=1)


def players_side(battle: Battle) -> str:
    """Or else the first."""
    sides = contenders(battle)
    return next((side for side in battle.players if side in sides), sides[0])


def aim_for(trials: Trials, side: str, chance: float, progress: AimProgress | None = None) -> WaysToChance:
    """No two of the changes end in the same trait, and none is to a player's character.

    Where too few single changes serve, it keeps the one that came nearest, and looks for others to add to it.
    """
    target, usual = _target(side, chance), trials.play(AS_IT_IS, trials.battles)
    progress, rounds = progress or AimProgress(side, chance), usual.totals.rounds_within(0.5)
    rank = partial(shortfall, side, chance, usual.totals)
    best: dict[str, Trial] = {}  # by trait
    settled: set[str] = set()  # the traits whose best gives the chance, and does not drag
    base, used, feeble = usual, set[Lever](), set[Lever]()
    for _ in range(0 if target.is_met(usual) else MOST_COMBINED):
        misses = []
        progress.tried, progress.combined = 0, progress.combined + 1
        for lever, found in _search(trials, target, side, base, used | feeble, settled, progress):
            best[lever.trait] = min(best.get(lever.trait, found), found, key=rank)
            progress.found = sum(map(target.is_met, best.values()))
            if not target.is_met(found):
                misses.append((found, lever))
            elif not drags(found.totals, rounds):
                settled.add(lever.trait)
        if progress.found >= WANTED or not misses:
            break
        misses.sort(key=lambda each: rank(each[0]))
        nearer, lever = misses[0]
        if abs(target.lead(trials.play(nearer.what_if, FEWEST_COMPARED))) > abs(target.lead(base)):
            break
        base = nearer
        used.add(lever)
        ranked = list(dict.fromkeys(lever for _, lever in misses))
        feeble = feeble.union(ranked[MOST_COMBINED:]) if _is_lopsided(base, side) else set()
    changes = [trials.play(each.what_if, trials.battles) for each in sorted(best.values(), key=rank)[:WANTED]]
    helpful = [each for each in changes if abs(target.lead(each)) < abs(target.lead(usual))]
    return WaysToChance(side, chance, usual.totals.win_rate(side), rounds, tuple(sorted(helpful, key=rank)))


def _search(
    trials: Trials,
    target: Target,
    side: str,
    base: Trial,
    used: Collection[Lever],
    settled: Collection[str],
    progress: AimProgress,
) -> Iterator[tuple[Lever, Trial]]:
    """How near each lever comes when added to `base`, until enough traits are `settled`."""
    battle, rising, lopsided = base.totals.start, target.lead(base) < 0, _is_lopsided(base, side)
    sizes = MOST_STEPS[-1:] if lopsided else MOST_STEPS
    ways = [
        (units, whole, trait, way)
        for units, whole in _choices_of_units(battle, side, lopsided)
        for trait, way in _ways(battle, units, stronger=(units[0].side == side) == rising)
    ]
    progress.of = len(sizes) * len(ways) or 1
    for most in sizes:
        too_weak = set(used)  # for a whole side, and so for any one unit of it
        for units, whole, trait, way in ways:
            if len(settled) >= WANTED:
                return
            progress.tried += 1
            if trait.key in settled or (lever := Lever(units[0].side, trait.key)) in too_weak:
                continue
            steps = (whatifs.by_steps(battle, units, trait, way * count) for count in range(1, most + 1))
            if not (series := [base.what_if.then(each) for each in steps if each]):
                continue
            found = trials.play(series[-1], GLANCE)
            if _may_reach(target, found, base):
                trials.play(found.what_if, FIRST_STAGE)
            if _may_reach(target, found, base):
                found, _ = nearest(trials, [base.what_if, *series], target, side)
                trials.play(found.what_if, trials.battles if target.is_met(found) else 0)
            elif whole:
                too_weak.add(lever)
            if found is not base:
                yield lever, found


def _is_lopsided(trial: Trial, side: str) -> bool:
    return not TOLERANCE < trial.totals.win_rate(side).share < 1 - TOLERANCE


def _may_reach(target: Target, greatest: Trial, base: Trial) -> bool:
    low, high = target.rate(greatest.totals).within(HOPELESS_Z)
    return high >= target.chance - TOLERANCE if target.lead(base) < 0 else low <= target.chance + TOLERANCE


def _choices_of_units(battle: Battle, side: str, lopsided: bool) -> list[tuple[list[Unit], bool]]:
    """Each with whether it is a whole side. The smallest changes come first, unless the fight is too `lopsided`."""
    armies = [
        [unit for unit in battle.roster if unit.side == name and unit.standing and _is_storytellers(unit)]
        for name in sorted(contenders(battle), key=lambda name: name == side)
    ]
    armies = [sorted(army, key=battle.system.survivors, reverse=True) for army in armies if army]
    singly = [([army[place]], False) for place in range(MOST_UNITS) for army in armies if place < len(army)]
    first = 0 if lopsided else len(armies)
    return [*singly[:first], *((army, True) for army in armies if len(army) > 1), *singly[first:]]


def _ways(battle: Battle, units: list[Unit], stronger: bool) -> Iterator[tuple[KeyInfo, int]]:
    """Traits, each with the direction in which to move it."""
    for trait in main_traits(battle):
        yield trait, 1 if stronger else -1
    if battle.field.has_battlements:
        yield traits(battle)["ladders"], 1 if stronger else -1
    if len(units) == 1 and all(goal.unit != units[0].id for goal in battle.goals):
        yield traits(battle)["arrives"], -1 if stronger else 1
        yield PRESENT, 1 if stronger else -1


def _is_storytellers(unit: Unit) -> bool:
    return not is_players_character(unit) and not unit.bystander
