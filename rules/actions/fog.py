"""Turning fog of war on and off, and painting it by hand."""

from typing import Annotated

import numpy as np

from rules.base.errors import Refusal
from rules.base.schema import Key
from rules.base.words import counted
from rules.engine.resolution import Resolution
from rules.field.visibility import FARTHEST
from rules.mechanics import deployment
from rules.mechanics.fog import (
    notice_terrain_changes,
    set_believed_terrain,
    unseen,
    update_fog,
)
from rules.mechanics.shapes import Shape
from rules.model.action import Action
from rules.model.battle import Battle
from rules.model.fog import Area, FogMode


class SetFog(Action, frozen=True, kw_only=True, tag="fog"):
    mode: Annotated[FogMode, Key("Fog of war")]
    sight: Annotated[int | None, Key("Sight", "In squares, as at night.", 1, FARTHEST)] = None

    def resolve(self, resolution: Resolution) -> None:
        fog = resolution.battle.fog
        met = fog.met if self.mode == fog.mode else ()
        update_fog(resolution, mode=self.mode, sight=self.sight or fog.sight, exposed=(), met=met)
        if self.mode == "off":
            update_fog(resolution, believed=())
        elif self.mode != fog.mode and resolution.battle.round <= 1:
            # It is still being set up: they have seen neither the works nor the enemy.
            set_believed_terrain(resolution, ())
            notice_terrain_changes(resolution, [])
            deployment.face_known_enemies(resolution, unseen(resolution.battle))
        if resolution.battle.fog.sight < fog.sight and resolution.battle.round <= 1:
            update_fog(resolution, explored=Area())  # it is still being set up: they never did see so far
        wording = {"off": "off", "painted": "painted by hand", "sight": "from the players' sight"}
        resolution.say(
            f"Storyteller: fog of war is {wording[self.mode]}",
            note=f"Sight: {counted(self.sight, 'square')}" if self.sight else "",
        )


class PaintFog(Action, frozen=True, kw_only=True, tag="paint_fog"):
    """Lifts or lays fog in a shape, or on the whole field. Laying it also makes the players forget that ground."""

    reveal: Annotated[bool, Key("Reveal", "Otherwise cover.")] = True
    shape: Annotated[Shape | None, Key("Shape")] = None

    def resolve(self, resolution: Resolution) -> None:
        fog, field = resolution.battle.fog, resolution.battle.field
        if fog.mode == "off":
            raise Refusal("There is no fog to paint. Turn fog of war on first.")
        painted = self.shape.covers(field) if self.shape else np.ones(field.kinds.shape, np.bool_)
        if self.reveal:
            update_fog(resolution, lifted=Area.of(fog.lifted.on(field) | painted))
        else:
            lifted, explored = (Area.of(area.on(field) & ~painted) for area in (fog.lifted, fog.explored))
            exposed = tuple((id, (x, y)) for id, (x, y) in fog.exposed if not painted[y, x])
            update_fog(resolution, lifted=lifted, explored=explored, exposed=exposed)
        resolution.say(f"Storyteller: {'lifts' if self.reveal else 'lays'} fog")


def with_fog(battle: Battle, mode: FogMode) -> Battle:
    """For a scenario that opens in fog."""
    resolution = Resolution(battle, quiet=True)
    SetFog(mode=mode).resolve(resolution)
    return resolution.battle
