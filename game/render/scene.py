"""The whole field: ground, fog, units and overlays, drawn from a view onto any surface.

    scene = Scene(Ground(battle_map))  # one for each window
    due = scene.draw(surface, camera, view_of(battle), overlays, now)  # draw again then, unless it is None

While nothing but the drag changes, a frame is one copy of the last with the drag drawn over it. While troops move,
it is one copy of the backdrop with the troops drawn over it. In a pan, it is mostly one copy with labels over it.
"""

from collections.abc import Sequence
from functools import partial
from math import inf
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Rect, Surface

from game.files import distances
from game.render.backdrop import Backdrop
from game.render.camera import Camera, Point
from game.render.effects.atmosphere import draw_weather, tint_troops
from game.render.effects.glide import draw_glide, overlap
from game.render.effects.motion import Motion
from game.render.ground import Ground
from game.render.overlays import scenery
from game.render.overlays.dragging import draw_drag
from game.render.overlays.drawings import names_on
from game.render.overlays.planning import DraggedUnit, Overlays, draw_aim, draw_beneath, draw_captions, lights
from game.render.overlays.works import draw_ladders
from game.render.overlays.zones import zone_names
from game.render.pens import Name
from game.render.units.appearance import enemy_offsets
from game.render.units.arrangement import places_in
from game.render.units.gateways import gateways
from game.render.units.heroes import hero_kind
from game.render.units.layer import UnitLayer
from game.render.units.troops import load_figures
from rules.views.view import View

NOTHING = Overlays()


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
        self._ahead: UnitLayer | None = None
        self._last: object = None  # all that the last frame depended on, but for the drag
        self._still: Surface | None = None
        self._backdrop = Backdrop(ground)
        self._field_drawn: object = None  # all that the last frame's field depended on, but for the camera's place
        self._slide: Surface | None = None  # during a pan, that field through the backdrop's camera
        self._glide: tuple[Camera, Surface] | None = None  # where the camera set out, and the ground there

    def unit_at(self, pixel: Point) -> str | None:
        units = self._units
        return units.unit_at(pixel) if units and units.camera.rect.collidepoint(pixel) else None

    def unit_rects(self) -> list[Rect]:
        """Where the last frame had units and their labels."""
        units = self._units
        return [*map(units.extent, units.view.pieces), *units.label_rects().values()] if units else []

    def arrange(self, camera: Camera, view: View, zoom: float) -> UnitLayer:
        """Places the units, for `unit_at`, without drawing them."""
        last, ahead = self._units, self._ahead
        if ahead and ahead.view is view:
            last, self._ahead = ahead, None
        self._units = UnitLayer(view, camera, zoom, self.high_contrast, self.overhead, last)
        return self._units

    def arrange_ahead(self, view: View) -> None:
        """For a view that may be drawn next. It may be called off the window's thread."""
        if last := self._units:
            self._ahead = UnitLayer(view, last.camera, last.zoom, self.high_contrast, self.overhead, last)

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
            if self._last and overlap(start, goal):
                self._glide = start, (ground := Surface(start.rect.size, 0, 32))
                self._backdrop.show(ground, start)
                tint_troops(ground, start, self._backdrop.light, self.high_contrast)
                draw_weather(ground, start, self._units.view, zoom, self.high_contrast, 0)
        glide = self._glide = self._glide if goal else None
        seen, camera = camera, goal if goal and glide else camera
        clip, area = surface.get_clip(), camera.rect.clip(surface.get_rect())
        surface.set_clip(area.clip(clip))
        panned = bool(self._units and self._units.camera != camera)
        units = self.arrange(camera, view, zoom)
        moving = self.motion.busy(now)
        units.shifts, units.poses = self.motion.shifts(now), self.motion.poses(now)
        seconds_left = self.motion.end - now if moving and view.weather in ("rain", "snow") and not exact else 0
        frame = view, camera, replace(overlays, drag=None), units.shifts, units.poses, panels, seconds_left, bool(glide)
        if self._backdrop.update(units, self.motion.ground(view, now), now, grid, self.terrain, exact):
            self._last = self._slide = None
        if self._still and frame == self._last:
            self.changed = self._dragged.clip(area) if again else area
            surface.blit(self._still, self.changed, self.changed.move(-area.x, -area.y))
        else:
            self._draw_troops(surface, units, overlays, panels, seconds_left, panned)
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
        return None if self._backdrop.due == inf else self._backdrop.due

    def _draw_drag(self, surface: Surface, units: UnitLayer, drag: DraggedUnit) -> Rect:
        if self._drag and self._drag[0] == drag:
            return surface.blit(*self._drag[1:])
        box = draw_drag(surface, units, drag).clip(surface.get_clip())
        self._drag = (drag, surface.subsurface(box).copy(), box) if box and self._still else None
        return box

    def _draw_troops(
        self,
        surface: Surface,
        units: UnitLayer,
        overlays: Overlays,
        panels: Sequence[Inset],
        seconds_left: float,
        panned: bool,
    ) -> None:
        camera, view, zoom, field = units.camera, units.view, units.zoom, self._backdrop.field(units.view)
        top = max((panel.covers.bottom for panel in panels if not panel.covers.top), default=0)
        marks = names_on(camera, view, self.ground.battle_map.labels, zoom, top)
        names = scenery.place_names(camera, view, zoom, top) + marks
        covered = [panel.covers for panel in (_scale_bar(units), *panels)] if panels else []
        # Names keep to a screen with panels. Elsewhere they keep to the ground, which is panned by hand.
        units.place_labels(partial(gateways, field, view), [at for _, at in names] + covered, on_screen=bool(panels))
        names += zone_names(camera, view, field, zoom, [*units.label_rects().values(), *covered])
        wide = self._backdrop.camera
        drawn = view, camera.scale, overlays, units.shifts, units.poses, _moved(names, camera.origin, (0, 0))
        if panned and drawn == self._field_drawn and wide.rect.size != camera.rect.size:
            if not self._slide:
                self._slide, names = Surface(wide.rect.size, 0, 32), _moved(names, camera.origin, wide.origin)
                self._draw_field(self._slide, units.through(wide), overlays, names)
            surface.blit(self._slide, camera.rect, camera.part_of(wide))
        else:
            self._field_drawn, self._slide = drawn, None
            self._draw_field(surface, units, overlays, names)
        draw_weather(surface, camera, view, zoom, self.high_contrast, seconds_left)
        draw_aim(surface, units, overlays)
        draw_captions(surface, units, overlays, [at for _, at in marks])
        units.draw_labels(surface, overlays.hovered)

    def _draw_field(self, surface: Surface, units: UnitLayer, overlays: Overlays, names: list[Name]) -> None:
        camera, view = units.camera, units.view
        self._backdrop.show(surface, camera)
        surface.blits(names)
        draw_beneath(surface, units, self._backdrop.field(view), overlays)
        units.draw_units(surface, lights(view, overlays))
        draw_ladders(surface, camera, view)
        tint_troops(surface, camera, self._backdrop.light, self.high_contrast)


def _moved(names: list[Name], start: Point, end: Point) -> list[Name]:
    return [(picture, at.move(end[0] - start[0], end[1] - start[1])) for picture, at in names]


def _scale_bar(units: UnitLayer) -> Inset:
    picture = scenery.scale_bar(units.camera.scale, units.view.yards, units.zoom, distances.unit())
    place = picture.get_rect(bottomleft=units.camera.rect.bottomleft).move(10 * units.zoom, -8 * units.zoom)
    return Inset(picture, place.topleft, place)


def _draw_panels(surface: Surface, units: UnitLayer, panels: Sequence[Inset]) -> None:
    surface.fblits([(panel.picture, panel.corner) for panel in (_scale_bar(units), *panels)])
