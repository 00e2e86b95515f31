"""Fog of war: what the players can see of the field, and whom."""

from typing import Annotated

import numpy as np
from msgspec.structs import replace

from rules.action import Action
from rules.battle import Battle
from rules.errors import Refusal
from rules.field.field import Field, per_field
from rules.field.squares import Square
from rules.field.views import FARTHEST, Marks, seen_from
from rules.markings import Area, FogMode
from rules.resolution import Resolution
from rules.schema import Key
from rules.shapes import Shape


def clear_ground(battle: Battle) -> Marks | None:
    """`[y, x]` is true where the players see the field now. None when there is no fog."""
    fog = battle.fog
    if fog.mode == "off":
        return None
    ours = [unit for unit in battle.on_field() if unit.side in battle.players] if fog.mode == "sight" else []
    lookouts = frozenset(square for unit in ours for square in unit.squares)
    return _clear(battle.field, fog.lifted, lookouts, fog.sight)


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
    clear, exposed = clear_ground(battle), dict(battle.fog.exposed)
    return frozenset(
        unit.id
        for unit in battle.on_field()
        if unit.side not in battle.players
        if unit.hidden
        or not (clear is None or exposed.get(unit.id) == unit.at or any(clear[y, x] for x, y in unit.squares))
    )


def seen(battle: Battle) -> set[str]:
    ours = {unit.id for unit in battle.units.values() if unit.side in battle.players}
    return ours | {unit.id for unit in battle.on_field()} - unseen(battle)


def sides_in_order(battle: Battle) -> tuple[str, ...]:
    """The order in which they take their colours. Those not yet seen come last, and so leave no gap."""
    return tuple(dict.fromkeys((*_sides_met(battle), *(side.name for side in battle.sides))))


def _sides_met(battle: Battle) -> tuple[str, ...]:
    visible = seen(battle)
    in_the_open = {unit.side for unit in battle.units.values() if not unit.hidden}
    before = (side for side in battle.fog.met if side in in_the_open or side in battle.players)
    now = (unit.side for unit in battle.units.values() if unit.id in visible)
    return tuple(dict.fromkeys((*before, *battle.players, *now)))


def after_action(r: Resolution) -> None:
    """The players take in what has happened. Lines about anyone whom they could not see become secret."""
    if r.battle.fog.mode != "off":
        _expose_attackers(r)
    if r.battle.fog.mode == "sight":
        _explore(r)
    if len(r.battle.sides) > 2:
        _change(r, met=_sides_met(r.battle))
    if any(line.about for line in r.lines):
        witnessed = seen(r.before) | seen(r.battle)
        r.lines[:] = [
            line if witnessed.issuperset(line.about) else replace(line, secret=True) for line in r.lines
        ]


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


def _explore(r: Resolution) -> None:
    battle = r.battle
    walked = [
        square
        for cue in r.cues
        if cue.unit in r.units and r.units[cue.unit].side in battle.players
        for square in cue.path
    ]
    known = known_ground(battle)
    assert known is not None
    _change(r, explored=Area.of(known | seen_from(battle.field, walked, battle.fog.sight)))


def _change(r: Resolution, **changes: object) -> None:
    if (fog := replace(r.battle.fog, **changes)) != r.battle.fog:
        r.set(fog=fog)


class SetFog(Action, frozen=True, kw_only=True, tag="fog"):
    mode: Annotated[FogMode, Key("Fog of war")]
    sight: Annotated[int | None, Key("Sight", "In squares, as at night.", 1, FARTHEST)] = None

    def resolve(self, r: Resolution) -> None:
        fog = r.battle.fog
        met = fog.met if self.mode == fog.mode else ()
        _change(r, mode=self.mode, sight=self.sight or fog.sight, exposed=(), met=met)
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
