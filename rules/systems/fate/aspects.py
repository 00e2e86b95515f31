"""Aspects: adding them to a unit or a zone, and finding and paying for those that a roll could invoke."""

from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.base.errors import BadInput, error_context, suggestion
from rules.base.names import fold, fold_key
from rules.systems.fate.battlegroups import acting_leader
from rules.systems.fate.movement import zone_name, zones
from rules.systems.fate.settings import Aspect, ZoneAspect
from rules.systems.fate.unit import FateBattle, FateResolution, FateUnit

A = TypeVar("A", bound=Aspect)


class Invocation(Struct, frozen=True):
    """One way to invoke: free on an aspect that lies on `holder` or the ground, or else `payer` pays."""

    name: str
    aspect: Aspect | None = None
    holder: str = ""
    payer: str = ""

    @property
    def label(self) -> str:
        return f"{self.name} ({'fate point' if self.payer else 'free'})"


def add_to_unit(resolution: FateResolution, unit: FateUnit, aspect: Aspect) -> None:
    resolution.update(unit, passing=_added(resolution.now(unit).passing, aspect))


def add_to_zone(resolution: FateResolution, aspect: ZoneAspect) -> None:
    resolution.update_settings(aspects=_added(resolution.battle.settings.aspects, aspect))


def _added(aspects: tuple[A, ...], new: A) -> tuple[A, ...]:
    """An aspect that is there already gains the free invokes."""
    for old in aspects:
        if fold(old.name) == fold(new.name) and replace(old, name=new.name, invokes=new.invokes) == new:
            return _swapped(aspects, old, replace(old, invokes=min(1000, old.invokes + new.invokes)))
    return (*aspects, new)


def _swapped(aspects: tuple[A, ...], old: Aspect, new: A | None) -> tuple[A, ...]:
    index = aspects.index(old)
    return (*aspects[:index], *([new] if new else []), *aspects[index + 1 :])


def set_invokes(resolution: FateResolution, holder: str, old: Aspect, invokes: int | None) -> None:
    """Sets its free invokes or, with None, removes it."""
    if isinstance(old, ZoneAspect):
        ground = None if invokes is None else replace(old, invokes=invokes)
        resolution.update_settings(aspects=_swapped(resolution.battle.settings.aspects, old, ground))
    else:
        unit, new = resolution.units[holder], None if invokes is None else replace(old, invokes=invokes)
        resolution.update(unit, passing=_swapped(unit.passing, old, new))


def boost(resolution: FateResolution, unit: FateUnit, name: str) -> None:
    add_to_unit(resolution, unit, Aspect(name, "boost", 1, unit.side))
    resolution.say(f"{unit.name} gains a boost", unit, note=name, public=True)


def check_zone_aspects(battle: FateBattle) -> None:
    """An aspect on a misspelt zone, or of a misspelt side, would never be offered to anyone."""
    names = zones(battle).names() if battle.settings.aspects else []
    known = {"", *map(fold, names)}
    for aspect in battle.settings.aspects:
        with error_context("settings", f'aspect "{aspect.name}"'):
            if fold(aspect.zone) not in known:
                raise BadInput(f'the map has no zone "{aspect.zone}".{suggestion(aspect.zone, names)}')
            if aspect.side:
                battle.side(aspect.side)


def zone_aspects(battle: FateBattle, *units: FateUnit) -> list[ZoneAspect]:
    if not battle.settings.aspects:
        return []
    here = {"", *(fold(zone_name(battle, unit)) for unit in units)}
    return [aspect for aspect in battle.settings.aspects if fold(aspect.zone) in here]


def obstacles(battle: FateBattle, unit: FateUnit) -> list[Aspect]:
    """What it could overcome: situations, on it or its zone, that are not its own side's."""
    near = (*unit.passing, *zone_aspects(battle, unit))
    return [aspect for aspect in near if aspect.kind == "situation" and not _favours(aspect, unit)]


def _favours(aspect: Aspect, unit: FateUnit) -> bool:
    return aspect.side is not None and (aspect.side == unit.side or fold(aspect.side) == fold(unit.side))


def invocations(battle: FateBattle, unit: FateUnit, rival: FateUnit | None) -> list[Invocation]:
    """Free ones first. An aspect on a unit helps that unit, and anyone who acts against it."""
    leader = acting_leader(battle, unit)
    ours = [unit, leader] if leader else [unit]
    near: list[tuple[Aspect, str]] = [(aspect, each.id) for each in ours for aspect in each.passing]
    if rival:
        near += [(aspect, rival.id) for aspect in rival.passing]
    near += [(aspect, "") for aspect in zone_aspects(battle, unit, *([rival] if rival else []))]
    found = [Invocation(a.name, a, holder) for a, holder in near if a.invokes and _favours(a, unit)]
    if payer := next((each for each in reversed(ours) if each.fate_points), None):
        names = [name for each in reversed(ours) for name in each.aspects if name]
        names += [a.name for a, _ in near if a.kind != "boost" and (a.side is None or _favours(a, unit))]
        found += [Invocation(name, payer=payer.id) for name in {fold_key(n): n for n in names}.values()]
    return found


def invoke_budget(battle: FateBattle, unit: FateUnit, rival: FateUnit | None) -> tuple[int, int]:
    """How many invokes the computer would have for it, free and paid. People are asked instead."""
    if not unit.computer:
        return 0, 0
    found = invocations(battle, unit, rival)
    paid = [each for each in found if each.payer]
    points = battle.units[paid[0].payer].fate_points if paid else 0
    return sum([each.aspect.invokes for each in found if each.aspect]), min(points, len(paid))


def pay(resolution: FateResolution, invocation: Invocation) -> None:
    if aspect := invocation.aspect:
        gone = aspect.kind == "boost" and aspect.invokes == 1
        set_invokes(resolution, invocation.holder, aspect, None if gone else aspect.invokes - 1)
    else:
        payer = resolution.units[invocation.payer]
        resolution.update(payer, fate_points=payer.fate_points - 1)
