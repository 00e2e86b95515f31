"""Breaking works: what stands on a square, the exact odds of an assault on it, and what its fall does."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np
from msgspec import Struct

from rules.base import limits, odds
from rules.base.errors import Refusal
from rules.base.tally import Tally, tally
from rules.engine.resolution import Resolution
from rules.field.placement import Room
from rules.field.squares import CONTACT, Footprint, Square, between, within, written
from rules.field.terrain import Work
from rules.field.works import gate_at, gates
from rules.mechanics import deployment
from rules.mechanics.gates import set_squares, settle_owners, update_works
from rules.mechanics.positions import centre, docked_towers, formation_of, holds_ground, place_unit
from rules.model.battle import Battle
from rules.model.siegecraft import Assault, Siegecraft, Toughness
from rules.model.unit import Unit
from rules.model.works import Ladder, WorkDamage

MOST_ROUNDS = 99  # a longer siege of one wall is not forecast


class WorkStatus(Struct, frozen=True):
    """A gate, or one square of another work, as it now stands."""

    squares: Footprint
    kind: Work
    open: bool
    strength: int  # what is left of it
    full_strength: int


def siegecraft(battle: Battle) -> Siegecraft:
    if battle.system.siegecraft is None:
        raise Refusal(f"{battle.system.title} has no rules for sieges. Change the terrain instead.")
    return battle.system.siegecraft


def work_at(battle: Battle, square: Square) -> WorkStatus | None:
    """None where there is nothing to break. A rule set without sieges has only gates, of no strength."""
    field, craft = battle.field, battle.system.siegecraft
    kind = field.terrain(square).work if field.holds(square) else ""
    usual = craft.toughness.get(kind) if craft else None
    gate = gate_at(field, square) if kind == "gate" else None
    if not (usual or gate):
        return None
    squares = gate.squares if gate else (square,)
    given = [each.strength for each in map(battle.base.terrain, squares) if each.work == kind and each.strength]
    full = max(given, default=usual.strength if usual else 0)
    taken = sum(each.amount for each in battle.works.damage if each.squares[0] in squares and not each.broken)
    return WorkStatus(squares, kind, bool(gate and gate.open), max(full - taken, min(full, 1)), full)


def listed(battle: Battle) -> list[WorkStatus]:
    """Each gate and damaged square. One that is broken is open, and has no strength left."""
    squares = [gate.squares[0] for gate in gates(battle.field)]
    squares += [each.squares[0] for each in battle.works.damage if each.work != "gate" and not each.broken]
    broken = [WorkStatus(each.squares, each.work, True, 0, each.amount) for each in battle.works.damage if each.broken]
    return sorted([*filter(None, (work_at(battle, square) for square in squares)), *broken], key=lambda w: w.squares)


def gangways(battle: Battle) -> Iterator[Ladder]:
    """The shortest way from each docked siege tower to a battlement."""
    field = battle.field
    for tower in docked_towers(battle):
        near = sorted(filter(field.holds, within(tower.squares, CONTACT) - set(tower.squares)))
        ways = [Ladder(foot, top) for top in near if field.terrain(top).work == "battlement" for foot in tower.squares]
        if ways:
            yield min(ways, key=lambda way: between(way.foot, way.top))


def name_of(work: WorkStatus) -> str:
    return f"the {work.kind} at {written(work.squares[0])}"


def soak_against(toughness: Toughness, assault: Assault) -> int:
    return 0 if assault.siege and not toughness.stone else max(0, toughness.soak - assault.soak_ignored)


def damage_dice(assault: Assault, soak: int, successes: int) -> Tally:
    dice = tally(*assault.damage.parts, (successes, "over Defense"), (-soak, "soak"), least=assault.minimum)
    return dice if dice.total <= limits.DICE else tally((limits.DICE, "the most that are rolled"))


def damage_odds(assault: Assault, soak: int) -> tuple[float, odds.Odds]:
    """The chance to hit, and of each amount of damage, with misses counted in 0."""
    pools: dict[int, float] = defaultdict(float)
    rolled = odds.shifted(odds.successes(assault.pool.total, assault.die), assault.added).tolist()
    for successes, chance in enumerate(rolled):
        pools[damage_dice(assault, soak, successes).total if successes else 0] += chance
    damage = odds.of_random_pool(pools, assault.damage_die)
    if assault.added_damage:
        hits = np.r_[damage[0] - rolled[0], damage[1:]]
        damage = np.r_[rolled[0], np.zeros(assault.added_damage - 1), hits]
    return 1 - rolled[0], damage


def likely_rounds(damage: odds.Odds, strength: int) -> int | None:
    """The first number of such assaults that is as likely as not to break it. None if over MOST_ROUNDS."""
    unbroken = np.ones(1)
    for rounds in range(1, MOST_ROUNDS + 1):
        unbroken = np.convolve(unbroken, damage)[:strength]
        if unbroken.sum() <= 0.5:
            return rounds
    return None


def harm(resolution: Resolution, work: WorkStatus, amount: int) -> None:
    if not amount:
        return
    resolution.note_harm()
    broken = amount >= work.strength
    clear_damage(resolution, work.squares, ladders=broken)
    taken = min(work.full_strength, work.full_strength - work.strength + amount)
    update_works(
        resolution, damage=(*resolution.battle.works.damage, WorkDamage(work.squares, work.kind, taken, broken))
    )
    if broken:
        _collapse(resolution, work)


def clear_damage(resolution: Resolution, squares: Iterable[Square], ladders: bool = True) -> None:
    """Drops the damage to these squares and, if so told, the ladders that stand on or against them."""
    works, gone = resolution.battle.works, set(squares)
    update_works(
        resolution,
        damage=tuple(each for each in works.damage if gone.isdisjoint(each.squares)),
        ladders=tuple(each for each in works.ladders if not ladders or gone.isdisjoint((each.foot, each.top))),
    )


def _collapse(resolution: Resolution, work: WorkStatus) -> None:
    on_top = [
        unit
        for unit in resolution.battle.on_field()
        if work.kind not in ("gate", "palisade") and not set(unit.squares).isdisjoint(work.squares)
        if (resolution.battle.host(unit) or unit).travel not in ("fly", "sail")
    ]
    set_squares(resolution, work.squares, "water" if work.kind == "bridge" else "ruins")
    settle_owners(resolution)
    for unit in on_top:
        if not unit.attached:
            _step_aside(resolution, unit, work.squares)
    for unit in on_top:
        if resolution.now(unit).squares:
            resolution.say(f"{unit.name} falls with the {work.kind}", unit, public=True)
            resolution.system.damage(resolution, resolution.now(unit), siegecraft(resolution.battle).fall)


def _step_aside(resolution: Resolution, unit: Unit, fallen: Footprint) -> None:
    """It stays on the battlement if there is room near by."""
    battle = resolution.battle
    others = (other.squares for other in battle.units.values() if holds_ground(other) and other.id != unit.id)
    places = Room(battle.field, (fallen, *others)).near(formation_of(battle, unit), centre(unit), unit.travel)
    if nearest := list(islice(places, 8)):
        place = min(nearest, key=lambda place: battle.field.terrain(place[0]).work != "battlement")
        place_unit(resolution, unit, *place, forming=False)
    else:
        deployment.deploy(resolution, [unit], nearby=True)
