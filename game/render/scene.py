"""The whole field: ground, fog, units and overlays, drawn from a view onto any surface.

    scene = Scene(Ground(battle_map))  # one for each window
    due = scene.draw(surface, camera, view_of(battle), overlays, now)  # draw again then, unless it is None

While nothing but the drag changes, a frame is one copy of the last with the drag drawn over it. While troops move,
or in a pan, it is mostly one copy of the ground with the troops drawn over it.
"""

from collections.abc import Sequence
from functools import cached_property, partial
from math import inf
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace
from pygame import Rect, Surface

from game.files import distances
from game.render.camera import Camera, Point
from game.render.effects.atmosphere import draw_weather, surroundings, tint_ground
from game.render.effects.glide import draw_glide, overlap
from game.render.effects.motion import Motion
from game.render.ground import Ground
from game.render.overlays import scenery
from game.render.overlays.dragging import draw_drag
from game.render.overlays.drawings import draw_lines, draw_names
from game.render.overlays.edges import draw_edges
from game.render.overlays.fog import draw_fog
from game.render.overlays.planning import DraggedUnit, Overlays, draw_aim, draw_beneath, draw_captions, lights
from game.render.overlays.scars import draw_fires, draw_scars
from game.render.overlays.works import draw_damage, draw_ladders
from game.render.overlays.zones import draw_zone_names, draw_zones
from game.render.units.appearance import enemy_offsets
from game.render.units.arrangement import places_in
from game.render.units.gateways import gateways
from game.render.units.heroes import hero_kind
from game.render.units.layer import UnitLayer
from game.render.units.troops import load_figures
from rules.field.field import Field
from rules.model.battle import with_terrain
from rules.views.view import View

if TYPE_CHECKING:
    from game.render.ground.changes import ChangedGroundArt

NOTHING = Overlays()
_ground_of = attrgetter(*{*View.__struct_fields__} - {"pieces", "order", "turn", "clock", "outcome"})


class Inset(NamedTuple):
    """A picture laid over the field."""

    picture: Surface
    corner: tuple[int, int]
    covers: Rect  # no name goes here


def prefetch(view: View) -> None:
    """Caches what is slow in a view's first frame. It may be called off the window's thread."""
    for kind, group, ranks in {(piece.badge.figure, piece.group, piece.badge.ranks) for piece in view.pieces.values()}:
        load_figures(kind if group else hero_kind(kind), ragged=group and not ranks)
    places_in(view)
    enemy_offsets(view)
    if view.earthworks:
        from game.render.ground.earthworks import tiles_of

        tiles_of(view.earthworks)


class Scene:
    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        self.high_contrast = False  # for a washed-out projector
        self.overhead = False  # troops seen from above, for a table that sits all round the screen
        self.terrain = False  # show what the rules take each square to be
        self.changed = Rect()  # by the last frame
        self._dragged = Rect()  # what the last frame drew over the still
        self._drag: tuple[DraggedUnit, Surface, Rect] | None = (
            None  # that part of it, until the drag or the still changes
        )
        self.motion = Motion()
        self._units: UnitLayer | None = None
        self._last: object = None  # all that the last frame depended on, but for the drag
        self._laid: tuple[object, Field, Field] | None = None
        self._still: Surface | None = None
        self._backdrop = Surface((0, 0))  # all that lies under the troops, but for names
        self._beneath: tuple[Camera, object] | None = None  # its camera, and all else that it depends on
        self._glide: tuple[Camera, Surface] | None = None  # where the camera set out, and the ground there
        self._stale = inf  # when the backdrop will next change

    @cached_property
    def _changed_ground(self) -> "ChangedGroundArt":
        from game.render.ground.changes import ChangedGroundArt

        return ChangedGroundArt(self.ground.battle_map)

    def unit_at(self, pixel: Point) -> str | None:
        units = self._units
        return units.unit_at(pixel) if units and units.camera.rect.collidepoint(pixel) else None

    def unit_rects(self) -> list[Rect]:
        """Where the last frame had units and their labels."""
        units = self._units
        return [*map(units.extent, units.view.pieces), *units.label_rects().values()] if units else []

    def arrange(self, camera: Camera, view: View, zoom: float) -> UnitLayer:
        """Places the units, for `unit_at`, without drawing them."""
        self._units = UnitLayer(view, camera, zoom, self.high_contrast, self.overhead, self._units)
        return self._units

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
        panels: Sequence[Inset] = (),
        goal: Camera | None = None,
    ) -> float | None:
        """`zoom` is pixels a point, for lettering and lines.

        `again` promises that the surface still holds the last frame: then only `changed` is drawn on.
        `goal` is where the camera is gliding to, if its area is the whole surface.
        """
        if goal and self._units and self._units.camera != goal:
            start, self._glide = self._units.camera, None
            if self._beneath and overlap(start, goal):
                self._glide = start, Surface(start.rect.size, 0, 32)
                self._show_ground(self._glide[1], self._units, panels)
                draw_weather(self._glide[1], start, self._units.view, zoom, self.high_contrast, 0)
        glide = self._glide = self._glide if goal else None
        seen, camera = camera, goal if goal and glide else camera
        clip, area = surface.get_clip(), camera.rect.clip(surface.get_rect())
        surface.set_clip(area.clip(clip))
        units = self.arrange(camera, view, zoom)
        moving = self.motion.busy(now)
        units.shifts, units.poses = self.motion.shifts(now), self.motion.poses(now)
        seconds_left = self.motion.end - now if moving and view.weather in ("rain", "snow") and not exact else 0
        frame = view, camera, replace(overlays, drag=None), units.shifts, units.poses, panels, seconds_left, bool(glide)
        if self._update_backdrop(units, now, grid, exact):
            self._last = None
        if self._still and frame == self._last:
            self.changed = self._dragged.clip(area) if again else area
            surface.blit(self._still, self.changed, self.changed.move(-area.x, -area.y))
        else:
            self._draw_troops(surface, units, overlays, panels, seconds_left)
            if not glide:
                _draw_panels(surface, units, panels)
            self.changed, self._drag = area, None
            settled = frame == self._last
            self._still, self._last = surface.subsurface(area).copy() if settled else None, frame
        dragged = self._draw_drag(surface, units, overlays.drag) if overlays.drag else Rect(area.center, (0, 0))
        self._dragged = area if moving else dragged
        self.changed = self.changed.union(self._dragged).clip(area)
        self.motion.draw(surface, units, now)
        if glide:
            draw_glide(surface, seen, camera, *glide)
            _draw_panels(surface, units, panels)
        self.motion.draw_titles(surface, area, zoom, now)
        surface.set_clip(clip)
        if moving:
            return now
        return None if self._stale == inf else self._stale

    def _draw_drag(self, surface: Surface, units: UnitLayer, drag: DraggedUnit) -> Rect:
        if self._drag and self._drag[0] == drag:
            return surface.blit(*self._drag[1:])
        box = draw_drag(surface, units, drag).clip(surface.get_clip())
        self._drag = (drag, surface.subsurface(box).copy(), box) if box and self._still else None
        return box

    def _field(self, view: View) -> Field:
        """The map with the view's changes, which may be too many to look up on every frame."""
        base = self.ground.battle_map.field
        if not (self._laid and self._laid[0] is view.terrain and self._laid[1] is base):
            self._laid = view.terrain, base, with_terrain(base, view.terrain)
        return self._laid[2]

    def _draw_changed_ground(self, surface: Surface, camera: Camera, view: View, exact: bool, grid: bool) -> bool:
        """True while some are still to be drawn properly."""
        squares, unfinished = (square for square, _ in view.terrain), False
        if view.terrain:
            unfinished = self._changed_ground.draw_changes(surface, camera, self._field(view), squares, exact, grid)
        if view.earthworks:
            from game.render.ground.earthworks import draw_earthworks

            draw_earthworks(surface, camera, view.earthworks)
        return unfinished

    def _update_backdrop(self, units: UnitLayer, now: float, grid: bool, exact: bool) -> bool:
        """True if it has changed. It reaches past the screen, unless it has things that keep to the screen's edges."""
        view, lit, ground = units.view, surroundings(units.camera), self.motion.ground(units.view, now)
        inland = lit.rect_of(0, 0, *view.size).contains(lit.rect)
        camera = lit if inland and not (exact or self.terrain) else units.camera.widened(0)
        how = grid, units.zoom, units.style, self.terrain, distances.unit(), exact
        beneath = camera, (_ground_of(view), _ground_of(ground), how)
        before, self._beneath = self._beneath, beneath
        if beneath == before and now < self._stale:
            return False
        self._stale = now  # in case it fails
        if self._backdrop.size != lit.rect.size:
            self._backdrop = Surface(lit.rect.size, 0, 32)
        surface, field, zoom = self._backdrop, self._field(ground), units.zoom
        due = self.ground.draw(surface, camera, view.players, grid, now, exact)
        if self._draw_changed_ground(surface, camera, ground, exact, grid):
            due = now
        draw_edges(surface, camera, view)
        draw_scars(surface, camera, ground, field, units.style)
        tint_ground(surface, camera, lit, view, self.high_contrast)
        if self.high_contrast:
            scenery.darken(surface, camera, view, grid)
        draw_fires(surface, camera, ground)
        scenery.draw_places(surface, camera, view, zoom)
        if self.terrain:
            from game.render.overlays.terrain import draw_terrain

            draw_terrain(surface, camera, field, zoom)
        draw_damage(surface, camera, ground)
        draw_zones(surface, camera, view, field, zoom)
        draw_lines(surface, camera, view, zoom)
        draw_fog(surface, camera, view)
        self._stale = inf if due is None else due
        return True

    def _show_ground(
        self, surface: Surface, units: UnitLayer, panels: Sequence[Inset]
    ) -> tuple[list[Rect], list[Rect]]:
        """The backdrop, and the names on it. Gives where it names places, and where its labels are."""
        camera, view, zoom = units.camera, units.view, units.zoom
        top = max((panel.covers.bottom for panel in panels if not panel.covers.top), default=0)
        assert self._beneath
        surface.blit(self._backdrop, camera.rect, camera.part_of(self._beneath[0]))
        places = scenery.draw_place_names(surface, camera, view, zoom, top)
        return places, draw_names(surface, camera, view, self.ground.battle_map.labels, zoom, top)

    def _draw_troops(
        self, surface: Surface, units: UnitLayer, overlays: Overlays, panels: Sequence[Inset], seconds_left: float
    ) -> None:
        camera, view, zoom = units.camera, units.view, units.zoom
        field, (places, names) = self._field(view), self._show_ground(surface, units, panels)
        covered = [panel.covers for panel in (_scale_bar(units), *panels)] if panels else []
        # Names keep to a screen with panels. Elsewhere they keep to the ground, which is panned by hand.
        units.place_labels(partial(gateways, field, view), places + names + covered, on_screen=bool(panels))
        draw_zone_names(surface, camera, view, field, zoom, [*units.label_rects().values(), *covered])
        draw_beneath(surface, units, field, overlays)
        units.draw_units(surface, lights(view, overlays))
        draw_ladders(surface, camera, view)
        draw_weather(surface, camera, view, zoom, self.high_contrast, seconds_left)
        draw_aim(surface, units, overlays)
        draw_captions(surface, units, overlays, names)
        units.draw_labels(surface, overlays.hovered)


def _scale_bar(units: UnitLayer) -> Inset:
    picture = scenery.scale_bar(units.camera.scale, units.view.yards, units.zoom, distances.unit())
    place = picture.get_rect(bottomleft=units.camera.rect.bottomleft).move(10 * units.zoom, -8 * units.zoom)
    return Inset(picture, place.topleft, place)


def _draw_panels(surface: Surface, units: UnitLayer, panels: Sequence[Inset]) -> None:
    surface.fblits([(panel.picture, panel.corner) for panel in (_scale_bar(units), *panels)])
