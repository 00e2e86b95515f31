"""The buttons for what a unit could do to a gate, a wall, ladders or an abandoned engine."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.actions.sieges import (
    RaiseLadders,
    TakeEngine,
    ThrowDownLadders,
    WorkGate,
    attack_on,
    attacked_square,
    is_crewless,
)
from rules.field.squares import CONTACT, Footprint, Square, between, distance, within
from rules.field.works import gate_at
from rules.mechanics import gates, ranges, works
from rules.mechanics.positions import centre
from rules.model.action import Action, Offer
from rules.model.battle import Battle
from rules.model.unit import Unit


def offers_at(battle: Battle, unit: Unit, square: Square) -> Iterator[Offer]:
    """All that the unit might do to what stands on a square, legal or not."""
    id, work = unit.id, works.work_at(battle, square)
    if work and battle.system.siegecraft:
        yield Offer(f"Attack the {work.kind}", attack_on(battle, unit, square), "Until it breaks.", "attack")
    if gate := gate_at(battle.field, square):
        if gates.gatehouse(battle, gate).side != unit.side:
            yield Offer("Take the gate", WorkGate(unit=id, square=square, open=True), "Open it from within.", "attack")
        else:
            label = "Shut the gate" if gate.open else "Open the gate"
            yield Offer(label, WorkGate(unit=id, square=square, open=not gate.open), "It takes no action.")
    if unit.ladders and ranges.is_battlement(battle, square):
        yield Offer(
            "Raise ladders", RaiseLadders(unit=id, square=square), "Then attack over them, or step up.", "attack"
        )
    if any(square in (each.foot, each.top) for each in battle.works.ladders):
        yield Offer("Throw down ladders", ThrowDownLadders(unit=id, square=square), "An opposed roll.", "attack")
    for engine in battle.units.values():
        if is_crewless(battle, engine) and square in (engine.squares or (engine.at,)):
            yield Offer(f"Take {engine.name}", TakeEngine(unit=id, target=engine.id), "Its crew has routed.", "attack")


def offers_near(battle: Battle, unit: Unit) -> Iterator[Offer]:
    """Those worth a button: each kind once, for the nearest square. Its own works are not offered as targets."""
    if not (unit.squares and battle.system.siegecraft):
        return

    begun = {square for each in battle.works.damage if not each.broken for square in each.squares}

    def nearness(square: Square) -> tuple[bool, bool, float, float]:
        """Artillery keeps at a work that is already damaged."""
        is_gate = battle.field.terrain(square).work == "gate"
        return (
            not (unit.engine == "artillery" and square in begun),
            not is_gate,
            distance(unit.squares, (square,)),
            between(centre(unit), square),
        )

    offered: dict[str, Offer] = {}
    for square in sorted(_likely_squares(battle, unit, battle.system.is_engine(unit)), key=nearness):
        for offer in offers_at(battle, unit, square):
            if offer.label not in offered and not _is_unwanted(battle, unit, offer.action, square):
                offered[offer.label] = replace(offer, situational=True, timely=_is_timely(battle, unit, offer))
    yield from offered.values()


def _is_timely(battle: Battle, unit: Unit, offer: Offer) -> bool:
    """A ram is there to batter. The rest comes first only when there is nobody to fight."""
    if attacked_square(offer.action):
        return unit.engine == "ram"
    return offer.kind == "attack" and not ranges.engaged_with(battle, unit)


def _likely_squares(battle: Battle, unit: Unit, engine: bool) -> Footprint:
    field = battle.field
    squares = {centre(each) for each in battle.units.values() if is_crewless(battle, each)}
    if field.has_gates or field.has_battlements:
        reach = min(battle.system.reach(battle, unit), 16) if engine else CONTACT
        near = filter(field.holds, within(unit.squares, max(reach, CONTACT)))
        squares.update(square for square in near if field.terrain(square).work in ("gate", "battlement"))
    return tuple(sorted(squares))


def _is_unwanted(battle: Battle, unit: Unit, action: Action, square: Square) -> bool:
    if isinstance(action, ThrowDownLadders):
        return not ranges.is_inside(battle, unit) or unit.ladders
    if not (attacked_square(action) or isinstance(action, RaiseLadders)):
        return False
    if isinstance(action, RaiseLadders) and any(each.foot in unit.squares for each in battle.works.ladders):
        return True
    if gate := gate_at(battle.field, square):
        return gate.open or gates.gatehouse(battle, gate).side == unit.side
    return ranges.is_inside(battle, unit)
