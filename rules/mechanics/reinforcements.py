"""Units that have yet to arrive. They wait in `battle.reinforcements`, where no other rule meets them."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from rules.base.errors import BadInput, Refusal
from rules.engine.resolution import Resolution
from rules.field.squares import Square, middle, nearest_to
from rules.mechanics import deployment
from rules.mechanics.positions import why_blocked
from rules.model.battle import Battle
from rules.model.unit import Unit


def hold_back(resolution: Resolution, units: Iterable[Unit]) -> None:
    """Takes them out of `units`, with all who are attached to them."""
    waiting = {unit.id: unit for unit in resolution.battle.reinforcements}
    for unit in _with_riders(units, resolution.units.values()):
        if unit.at and not resolution.battle.field.holds(unit.at):
            raise BadInput(f'unit "{unit.name}": at: {why_blocked(resolution.battle, unit, unit.at)}.')
        waiting[unit.id] = replace(resolution.now(unit), squares=())
        del resolution.units[unit.id]
    turn = resolution.battle.turn
    resolution.set(reinforcements=tuple(waiting.values()), turn=None if turn in waiting else turn)


def is_early(battle: Battle, unit: Unit) -> bool:
    """Whether it must wait: for its own round, or for the group that it is attached to."""
    return unit.arrives > battle.round or any(each.id == unit.attached for each in battle.reinforcements)


def _with_riders(units: Iterable[Unit], among: Collection[Unit]) -> list[Unit]:
    found = {unit.id: unit for unit in units}
    for _ in range(2):  # a ship carries a group, which carries its heroes
        found |= {each.id: each for each in among if each.attached in found}
    return list(found.values())


def entry_square(battle: Battle, unit: Unit) -> Square:
    """Its own square, or else the place on its side's edge that is nearest to where the side deploys."""
    if unit.at:
        return unit.at
    edge = deployment.strip(battle.field, battle.side(unit.side).edge, 1)
    return nearest_to(middle(sorted(deployment.zone_of(battle, unit.side))), sorted(edge))


def arrive(resolution: Resolution, unit: Unit) -> None:
    """With those attached to it, unless they have a later round of their own."""
    battle = resolution.battle
    party = _with_riders(
        [unit], [each for each in battle.reinforcements if each.arrives <= max(battle.round, unit.arrives)]
    )
    ids = {each.id for each in party}
    resolution.set(reinforcements=tuple(each for each in battle.reinforcements if each.id not in ids))
    for each in party:
        host = battle.host(each)
        carried = each.attached in ids or bool(host and host.squares)
        resolution.units[each.id] = replace(
            battle.system.complete_unit(each, battle.settings, each),
            arrives=0,
            attached=each.attached if carried else None,
            at=each.at if carried else entry_square(battle, each),
        )
    deployment.deploy(resolution, [resolution.now(each) for each in party], nearby=True)
    for each in party:
        resolution.say(f"{each.name} arrives", each, public=True)
        if not battle.deploying and resolution.now(each).squares:
            resolution.note_harm()
            resolution.system.join(resolution, resolution.now(each))


def bring_due(resolution: Resolution) -> bool:
    """True if anyone arrived. One for whom there is no room tries again in the next round."""
    battle, arrived = resolution.battle, False
    if not battle.reinforcements:
        return False
    now = battle.round
    if now and not any(unit.standing for unit in battle.units.values()):
        now = max(now, min(unit.arrives for unit in _leaders(battle)))  # on an empty field, no round would ever end
    for unit in _leaders(battle):
        if unit.arrives <= now:
            try:
                with resolution.all_or_nothing():
                    arrive(resolution, unit)
                arrived = True
            except Refusal as refusal:
                resolution.say(f"{unit.name} cannot arrive yet", note=str(refusal))
                change(resolution, unit, arrives=min(battle.round + 1, 1000))
    return arrived


def _leaders(battle: Battle) -> list[Unit]:
    ids = {unit.id for unit in battle.reinforcements}
    return [unit for unit in battle.reinforcements if unit.attached not in ids]


def change(resolution: Resolution, unit: Unit, /, **changes: object) -> None:
    """As `Resolution.update`, for a unit that may not have arrived."""
    if unit.id in resolution.units:
        resolution.update(unit, **changes)
        return
    waiting = resolution.battle.reinforcements
    resolution.set(reinforcements=tuple(replace(each, **changes) if each.id == unit.id else each for each in waiting))
