"""Fog of war: what the players can see of the field, and whom."""

from collections.abc import Iterable
from typing import Annotated

import numpy as np
from msgspec.structs import replace

from rules import apparent_ranks, deployment, victory
from rules.action import Action
from rules.battle import Battle
from rules.errors import Refusal
from rules.field.field import Field, per_field
from rules.field.squares import Square
from rules.field.terrain import TERRAINS
from rules.field.views import FARTHEST, Marks, seen_from
from rules.markings import Area, FogMode
from rules.resolution import Resolution
from rules.schema import Key
from rules.shapes import Shape

Changes = tuple[tuple[Square, str], ...]


def believed_terrain(battle: Battle) -> Changes:
    """The changes to the map, as the players last saw them."""
    if not battle.fog.believed:
        return battle.terrain
    return tuple(pair for pair in (dict(battle.terrain) | dict(battle.fog.believed)).items() if pair[1])


def believed_field(battle: Battle) -> Field:
    return _believed(battle.field, battle.base, battle.fog.believed) if battle.fog.believed else battle.field


@per_field(4)
def _believed(field: Field, base: Field, believed: Changes) -> Field:
    on_map = (pair for pair in believed if base.holds(pair[0]))
    return field.changed({square: TERRAINS.get(name) or base.terrain(square) for square, name in on_map})


def clear_ground(battle: Battle) -> Marks | None:
    """`[y, x]` is true where the players see the field now. None when there is no fog.

    A wall that they have yet to see casts no shadow.
    """
    return None if battle.fog.mode == "off" else _in_sight(battle, believed_field(battle))


def _in_sight(battle: Battle, field: Field, walked: Iterable[Square] = ()) -> Marks:
    fog = battle.fog
    ours = (unit.squares for unit in battle.units.values() if unit.side in battle.players)
    lookouts = frozenset(walked).union(*ours) if fog.mode == "sight" else frozenset()
    return _clear(field, fog.lifted, lookouts, fog.sight)


@per_field(4)
def _clear(field: Field, lifted: Area, lookouts: frozenset[Square], sight: int) -> Marks:
    return lifted.on(field) | seen_from(field, lookouts, sight)


def known_ground(battle: Battle) -> Marks | None:
    """What the players see now, and what they remember."""
    clear = clear_ground(battle)
    if clear is None or battle.fog.mode != "sight":
        return clear
    return clear | battle.fog.explored.on(battle.field)


def unseen(battle: Battle) -> frozenset[str]:
    """The ids of the units on the field that the players cannot see. They always see their own."""
    return _unseen(battle, clear_ground(battle), dict(battle.fog.exposed))


def out_of_sight(battle: Battle) -> frozenset[str]:
    """The unseen, for a rule to use: it ignores what the players remember, which a simulation never keeps."""
    return _unseen(battle, None if battle.fog.mode == "off" else _in_sight(battle, battle.field), {})


def _unseen(battle: Battle, clear: Marks | None, exposed: dict[str, Square]) -> frozenset[str]:
    return frozenset(
        unit.id
        for unit in battle.on_field()
        if unit.side not in battle.players
        if unit.hidden
        or (unit.attached and (host := battle.host(unit)) and host.hidden)
        or not (clear is None or exposed.get(unit.id) == unit.at or any(clear[y, x] for x, y in unit.squares))
    )


def known_forces(battle: Battle) -> Battle:
    """With only the units that the players see, or saw leave the field."""
    return _known_forces(battle, unseen(battle))


def knows_of(battle: Battle, *sides: str) -> bool:
    return victory.sides_known(known_forces(battle)).issuperset(sides)


def _known_forces(battle: Battle, unseen: frozenset[str]) -> Battle:
    unknown = unseen.union(battle.fog.missed)
    units = {
        id: unit
        for id, unit in battle.units.items()
        if unit.side in battle.players or not (unit.hidden or id in unknown)
    }
    return replace(battle, units=units)


def seen(battle: Battle) -> set[str]:
    return _seen(battle, unseen(battle))


def _seen(battle: Battle, unseen: frozenset[str]) -> set[str]:
    ours = {unit.id for unit in battle.units.values() if unit.side in battle.players}
    return ours | {unit.id for unit in battle.on_field()} - unseen


def sides_in_order(battle: Battle) -> tuple[str, ...]:
    """The order in which they take their colours. Those not yet seen come last, and so leave no gap."""
    return tuple(dict.fromkeys((*_sides_met(battle, seen(battle)), *(side.name for side in battle.sides))))


def _sides_met(battle: Battle, visible: set[str]) -> tuple[str, ...]:
    in_the_open = {unit.side for unit in battle.units.values() if not unit.hidden}
    before = (side for side in battle.fog.met if side in in_the_open or side in battle.players)
    now = (unit.side for unit in battle.units.values() if unit.id in visible)
    return tuple(dict.fromkeys((*before, *battle.players, *now)))


def after_action(r: Resolution) -> None:
    """The players take in what has happened. Lines about anyone whom they could not see become secret."""
    foggy = r.battle.fog.mode != "off"
    if foggy:
        _look_around(r)
        _expose_attackers(r)
    was_unseen, now_unseen = unseen(r.before), unseen(r.battle)
    if foggy or len(r.battle.sides) > 2:
        _change(r, met=_sides_met(r.battle, _seen(r.battle, now_unseen)))
    if was_unseen or now_unseen or r.battle.fog.ranks is not None:
        ranks = apparent_ranks.ranks_after(r.before, was_unseen, r.battle, now_unseen)
        kept = tuple((id, *place) for id, place in ranks.items())
        _change(r, ranks=kept if kept or now_unseen else None)
    _note_departures(r, was_unseen)
    victory.judge_apparent(r, _known_forces(r.before, was_unseen), _known_forces(r.battle, now_unseen))
    if any(line.about for line in r.lines):
        witnessed = _seen(r.before, was_unseen) | _seen(r.battle, now_unseen)
        r.lines[:] = [
            line if witnessed.issuperset(line.about) else replace(line, secret=True) for line in r.lines
        ]


def _note_departures(r: Resolution, was_unseen: frozenset[str]) -> None:
    """Of those whom only the fog hid. A hidden unit that leaves is still marked as hidden."""
    fogged = {id for id in was_unseen if not r.before.units[id].hidden}.union(r.battle.fog.missed)
    _change(r, missed=tuple(sorted(id for id in fogged if id in r.units and not r.units[id].squares)))


def _expose_attackers(r: Resolution) -> None:
    """Whoever attacks in the players' sight shows through the fog, until it moves."""
    strikes = [cue for cue in r.cues if cue.kind in ("strike", "shoot")]
    watched = seen(r.before) if strikes else set()
    exposed = dict(r.battle.fog.exposed)
    exposed |= {
        cue.unit: r.units[cue.unit].at for cue in strikes if cue.target in watched and cue.unit in r.units
    }
    _change(
        r, exposed=tuple((id, at) for id, at in exposed.items() if id in r.units and r.units[id].at == at)
    )


def _look_around(r: Resolution) -> None:
    """From where the players' units stand, and from all along their way."""
    ours = (cue for cue in r.cues if cue.unit in r.units and r.units[cue.unit].side in r.battle.players)
    walked = [square for cue in ours for square in cue.path]
    if r.battle.terrain is not r.before.terrain:
        _believe(r, believed_terrain(r.before))
    _notice_changes(r, walked)
    if r.battle.fog.mode == "sight":
        clear = _in_sight(r.battle, believed_field(r.battle), walked)
        _change(r, explored=Area.of(clear | r.battle.fog.explored.on(r.battle.field)))


def _believe(r: Resolution, terrain: Changes) -> None:
    believed, true = dict(terrain), dict(r.battle.terrain)
    wrong = sorted(square for square in believed | true if believed.get(square) != true.get(square))
    _change(r, believed=tuple((square, believed.get(square, "")) for square in wrong))


def _notice_changes(r: Resolution, walked: list[Square]) -> None:
    """A new wall may hide another change behind it, and a fallen one may show more."""

    def in_sight(believed: Changes, among: Iterable[Square]) -> set[Square]:
        battle = replace(r.battle, fog=replace(r.battle.fog, believed=believed))
        clear = _in_sight(battle, believed_field(battle), walked)
        return {(x, y) for x, y in among if battle.field.holds((x, y)) and clear.item(y, x)}

    def besides(squares: set[Square]) -> Changes:
        return tuple(pair for pair in r.battle.fog.believed if pair[0] not in squares)

    while (believed := r.battle.fog.believed) and (found := in_sight(believed, dict(believed))):
        _change(r, believed=besides(in_sight(besides(found), found) or found))


def _change(r: Resolution, **changes: object) -> None:
    if (fog := replace(r.battle.fog, **changes)) != r.battle.fog:
        r.set(fog=fog)


def with_fog(battle: Battle, mode: FogMode) -> Battle:
    """For a scenario that opens in fog."""
    r = Resolution(battle, quiet=True)
    SetFog(mode=mode).resolve(r)
    return r.battle


class SetFog(Action, frozen=True, kw_only=True, tag="fog"):
    mode: Annotated[FogMode, Key("Fog of war")]
    sight: Annotated[int | None, Key("Sight", "In squares, as at night.", 1, FARTHEST)] = None

    def resolve(self, r: Resolution) -> None:
        fog = r.battle.fog
        met = fog.met if self.mode == fog.mode else ()
        _change(r, mode=self.mode, sight=self.sight or fog.sight, exposed=(), met=met)
        if self.mode == "off":
            _change(r, believed=())
        elif self.mode != fog.mode and r.battle.round <= 1:
            _believe(r, ())  # it is still being set up: they have seen neither the works nor the enemy
            _notice_changes(r, [])
            deployment.face_known_enemies(r, unseen(r.battle))
        if r.battle.fog.sight < fog.sight and r.battle.round <= 1:
            _change(r, explored=Area())  # it is still being set up: they never did see so far
        told = {"off": "off", "painted": "painted by hand", "sight": "from the players' sight"}
        r.say(
            f"Storyteller: fog of war is {told[self.mode]}",
            note=f"Sight: {self.sight} squares" if self.sight else "",
        )


class PaintFog(Action, frozen=True, kw_only=True, tag="paint_fog"):
    """With no shape, the whole field. Covering ground also makes the players forget it."""

    reveal: Annotated[bool, Key("Reveal", "Otherwise cover.")] = True
    shape: Annotated[Shape | None, Key("Shape")] = None

    def resolve(self, r: Resolution) -> None:
        fog, field = r.battle.fog, r.battle.field
        if fog.mode == "off":
            raise Refusal("There is no fog to paint. Turn fog of war on first.")
        painted = self.shape.covers(field) if self.shape else np.ones(field.kinds.shape, np.bool_)
        if self.reveal:
            _change(r, lifted=Area.of(fog.lifted.on(field) | painted))
        else:
            lifted, explored = (Area.of(area.on(field) & ~painted) for area in (fog.lifted, fog.explored))
            exposed = tuple((id, (x, y)) for id, (x, y) in fog.exposed if not painted[y, x])
            _change(r, lifted=lifted, explored=explored, exposed=exposed)
        r.say(f"Storyteller: {'lifts' if self.reveal else 'lays'} fog")


ACTIONS = (SetFog, PaintFog)
