"""The whole field: ground, fog, units and overlays, drawn from a view onto any surface.

    scene = Scene(Ground(battle_map))  # one for each window
    due = scene.draw(surface, camera, view_of(battle), overlays, now)  # draw again then, unless it is None

While nothing but the drag changes, a frame is one copy of the last with the drag drawn over it.
"""

from collections.abc import Iterable
from functools import cached_property, partial
from math import inf
from typing import TYPE_CHECKING

from msgspec.structs import replace
from pygame import Rect, Surface

from game.files import distances
from game.render.camera import Camera, Point
from game.render.effects.motion import Motion
from game.render.ground import Ground
from game.render.overlays import scenery
from game.render.overlays.dragging import draw_drag
from game.render.overlays.drawings import draw_lines, draw_names
from game.render.overlays.fog import draw_fog
from game.render.overlays.planning import Drag, Overlays, draw_aim, draw_beneath, draw_captions, lights
from game.render.overlays.works import draw_damage, draw_ladders
from game.render.overlays.zones import draw_zone_names, draw_zones
from game.render.units.gateways import gateways
from game.render.units.layer import UnitLayer
from rules.field.field import Field
from rules.model.battle import with_terrain
from rules.model.log import Cue
from rules.views.view import View

if TYPE_CHECKING:
    from game.render.ground.changes import ChangedGroundArt

NOTHING = Overlays()


class Scene:
    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        self.stark = False  # high contrast, for a washed-out projector
        self.overhead = False  # troops seen from above, for a table that sits all round the screen
        self.terrain = False  # show what the rules take each square to be
        self.changed = Rect()  # by the last frame
        self._dragged = Rect()  # what the last frame drew over the still
        self._drag: tuple[Drag, Surface, Rect] | None = None  # that part of it, until the drag or the still changes
        self._motion = Motion()
        self._stage: UnitLayer | None = None
        self._last: object = None  # all that the last frame depended on, but for the drag
        self._laid: tuple[object, Field, Field] | None = None
        self._still: Surface | None = None
        self._stale = inf  # when the ground under the still will next change

    @cached_property
    def _patches(self) -> "ChangedGroundArt":
        from game.render.ground.changes import ChangedGroundArt

        return ChangedGroundArt(self.ground.battle_map)

    def play(self, cues: Iterable[Cue], before: View, now: float) -> None:
        self._motion.play(cues, before, now)

    def stop(self) -> None:
        self._motion.acts.clear()

    def unit_at(self, pixel: Point) -> str | None:
        stage = self._stage
        return stage.unit_at(pixel) if stage and stage.camera.rect.collidepoint(pixel) else None

    def draw(
        self,
        surface: Surface,
        camera: Camera,
        view: View,
        overlays: Overlays = NOTHING,
        now: float = 0.0,
        grid: bool = False,
        zoom: float = 1.0,
        exact: bool = False,
        again: bool = False,
    ) -> float | None:
        """`zoom` is pixels a point, for lettering and lines.

        `again` promises that the surface still holds the last frame: then only `changed` is drawn on.
        """
        clip, area = surface.get_clip(), camera.rect.clip(surface.get_rect())
        surface.set_clip(area.clip(clip))
        stage = self._stage = UnitLayer(view, camera, zoom, self.stark, self.overhead, self._stage)
        moving = self._motion.busy(now)
        stage.shifts, stage.poses = self._motion.shifts(now), self._motion.poses(now)
        frame = (
            view,
            camera,
            replace(overlays, drag=None),
            stage.shifts,
            stage.poses,
            grid,
            zoom,
            stage.style,
            self.terrain,
            distances.unit(),
        )
        if self._still and frame == self._last and now < self._stale and not exact:
            self.changed = self._dragged.clip(area) if again else area
            surface.blit(self._still, self.changed, self.changed.move(-area.x, -area.y))
        else:
            due = self.ground.draw(surface, camera, view.players, grid, now, exact)
            if self._draw_patches(surface, camera, view, exact, grid):
                due = now
            scenery.draw_light(surface, camera, view, self.stark, grid)
            self._draw_field(surface, stage, overlays)
            self.changed, self._drag = area, None
            self._stale = inf if due is None else due
            settled = frame == self._last and now < self._stale  # a copy would be wasted during a pan
            self._still, self._last = surface.subsurface(area).copy() if settled else None, frame
        dragged = self._draw_drag(surface, stage, overlays.drag) if overlays.drag else Rect(area.center, (0, 0))
        self._dragged = area if moving else dragged
        self.changed = self.changed.union(self._dragged).clip(area)
        self._motion.draw(surface, stage, now)
        surface.set_clip(clip)
        if moving:
            return now
        return None if self._stale == inf else self._stale

    def _draw_drag(self, surface: Surface, stage: UnitLayer, drag: Drag) -> Rect:
        if self._drag and self._drag[0] == drag:
            return surface.blit(*self._drag[1:])
        box = draw_drag(surface, stage, drag).clip(surface.get_clip())
        self._drag = (drag, surface.subsurface(box).copy(), box) if box and self._still else None
        return box

    def _field(self, view: View) -> Field:
        """The map with the view's changes, which may be too many to look up on every frame."""
        base = self.ground.battle_map.field
        if not (self._laid and self._laid[0] is view.terrain and self._laid[1] is base):
            self._laid = view.terrain, base, with_terrain(base, view.terrain)
        return self._laid[2]

    def _draw_patches(self, surface: Surface, camera: Camera, view: View, exact: bool, grid: bool) -> bool:
        """True while some are still to be drawn properly."""
        squares, unfinished = (square for square, _ in view.terrain), False
        if view.terrain:
            unfinished = self._patches.draw_changes(surface, camera, self._field(view), squares, exact, grid)
        if view.earthworks:
            self._patches.draw_earthworks(surface, camera, dict(view.earthworks))
        return unfinished

    def _draw_field(self, surface: Surface, stage: UnitLayer, overlays: Overlays) -> None:
        camera, view, zoom = stage.camera, stage.view, stage.zoom
        field = self._field(view)
        places = scenery.draw_places(surface, camera, view, zoom)
        if self.terrain:
            from game.render.overlays.terrain import draw_terrain

            draw_terrain(surface, camera, field, zoom)
        draw_damage(surface, camera, view)
        draw_zones(surface, camera, view, field, zoom)
        draw_lines(surface, camera, view, zoom)
        draw_fog(surface, camera, view)
        names = draw_names(surface, camera, view, self.ground.battle_map.labels, zoom)
        stage.place_labels(partial(gateways, field, view), places + names)
        draw_zone_names(surface, camera, view, field, zoom, list(stage.label_rects().values()))
        draw_beneath(surface, stage, field, overlays)
        stage.draw_units(surface, lights(view, overlays))
        draw_ladders(surface, camera, view)
        draw_aim(surface, stage, overlays)
        draw_captions(surface, stage, overlays, names)
        stage.draw_labels(surface, overlays.hovered)
        scenery.draw_scale_bar(surface, camera, view.yards, zoom)
