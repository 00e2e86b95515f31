"""The battle as the players believe it to be, from which their view and their legal actions are worked out."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import TypeVar

from msgspec.structs import replace

from rules.engine.resolution import Resolution
from rules.field.squares import Square
from rules.field.visibility import Mask
from rules.mechanics import apparent_ranks, fog
from rules.model.battle import Battle
from rules.model.sky import Sky
from rules.model.works import Works
from rules.views.guessed_side import without_guess

T = TypeVar("T")


def cached_per_battle(work: Callable[[Battle], T]) -> Callable[[Battle], T]:
    """Caches the results for the three battles last asked about, by identity, as they cannot be hashed."""
    kept: list[tuple[Battle, T]] = []

    @wraps(work)
    def remembered(battle: Battle) -> T:
        found = next((each for each in kept if each[0] is battle), None) or (battle, work(battle))
        kept[:] = [found, *(each for each in kept if each is not found)][:3]
        return found[1]

    return remembered


def in_sight(clear: Mask | None, squares: Iterable[Square]) -> bool:
    """Whether any of the squares is clear of fog."""
    return clear is None or any(y < len(clear) and x < len(clear[y]) and clear[y, x] for x, y in squares)


def _works_in_sight(battle: Battle) -> Works:
    """Sorted, since their order is a secret too."""
    clear, every = fog.clear_ground(battle), battle.works
    damage = sorted((each for each in every.damage if in_sight(clear, each.squares)), key=lambda each: each.squares)
    ladders = sorted((each for each in every.ladders if in_sight(clear, [each.foot])), key=lambda each: each.foot)
    return replace(every, damage=tuple(damage), ladders=tuple(ladders))


def _sky_in_sight(battle: Battle) -> Sky:
    clear = fog.clear_ground(battle)
    fires = sorted((fire for fire in battle.sky.fires if in_sight(clear, [fire.at])), key=lambda fire: fire.at)
    return replace(battle.sky, fires=tuple(fires))


@cached_per_battle
def as_known(battle: Battle) -> Battle:
    """The battle as the players believe it to be. It still holds secret numbers, so never show it as it is."""
    battle = without_guess(battle)
    unseen = fog.unseen(battle)
    known = replace(
        apparent_ranks.apparent(battle, unseen),
        drawings=tuple(drawing for drawing in battle.drawings if not drawing.secret),
        terrain=fog.believed_terrain(battle),
        field=fog.believed_field(battle),
        works=_works_in_sight(battle),
        sky=_sky_in_sight(battle),
    )
    return battle.system.as_known(known, unseen)


@cached_per_battle
def as_expected(battle: Battle) -> Battle:
    """While someone unseen acts, the players are shown the turn that would have come without them.

    If something must happen first, as when a routing group dissolves, whoever acted last seems still to be acting.
    """
    known = as_known(battle)
    if known.deploying or not known.turn or known.units[known.turn].squares:
        return known
    resolution = Resolution(known)
    known.system.end_turn(resolution)
    if not (resolution.cues or any(line.public for line in resolution.lines)):
        return resolution.battle
    done = [slot.unit for slot in known.system.order(known) if slot.acted and known.units[slot.unit].squares]
    return replace(known, turn=done[-1]) if done else replace(resolution.battle, units=known.units)
