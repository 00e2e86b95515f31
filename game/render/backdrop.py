"""All that lies under the troops, but for names: the ground, what the battle has done to it, its light, and fog."""

from functools import cached_property
from math import inf
from operator import attrgetter
from typing import TYPE_CHECKING

from pygame import Surface

from game.files import distances
from game.render.camera import Camera
from game.render.effects.atmosphere import Lighting, light_on, surroundings, tint_ground
from game.render.ground import Ground
from game.render.overlays import scenery
from game.render.overlays.drawings import draw_lines
from game.render.overlays.edges import draw_edges
from game.render.overlays.fog import draw_fog
from game.render.overlays.scars import draw_fires, draw_scars
from game.render.overlays.works import draw_damage
from game.render.overlays.zones import draw_zones
from game.render.units.layer import UnitLayer
from rules.field.field import Field
from rules.model.battle import with_terrain
from rules.views.view import View

if TYPE_CHECKING:
    from game.render.ground.changes import ChangedGroundArt

_ground_of = attrgetter(*{*View.__struct_fields__} - {"pieces", "order", "turn", "clock", "outcome"})


class Backdrop:
    """It reaches past the screen, to last through a short pan, unless something in it keeps to the screen's edges."""

    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        self.camera = Camera((0, 0, 0, 0), (0, 0), 1)
        self.light: Lighting | None = None
        self.due = inf  # when it will next change
        self._picture = Surface((0, 0))
        self._drawn: object = None  # all that it depends on
        self._laid: tuple[object, Field, Field] | None = None

    def field(self, view: View) -> Field:
        """The map with the view's changes, which may be too many to look up on every frame."""
        base = self.ground.battle_map.field
        if not (self._laid and self._laid[0] is view.terrain and self._laid[1] is base):
            self._laid = view.terrain, base, with_terrain(base, view.terrain)
        return self._laid[2]

    def show(self, surface: Surface, camera: Camera) -> None:
        surface.blit(self._picture, camera.rect, camera.part_of(self.camera))

    def update(self, units: UnitLayer, ground: View, now: float, grid: bool, terrain: bool, exact: bool) -> bool:
        """True if it has changed. `ground` is the units' view, or the one before until a blow lands."""
        view, zoom, lit = units.view, units.zoom, surroundings(units.camera)
        inland = lit.rect_of(0, 0, *view.size).contains(lit.rect)
        camera = self.camera = lit if inland and not (exact or terrain) else units.camera.widened(0)
        drawn = camera, _ground_of(view), _ground_of(ground), grid, zoom, units.style, terrain, distances.unit(), exact
        before, self._drawn = self._drawn, drawn
        if drawn == before and now < self.due:
            return False
        self.due = now  # in case it fails
        if self._picture.size != lit.rect.size:
            self._picture = Surface(lit.rect.size, 0, 32)
        surface, field = self._picture, self.field(ground)
        due = self.ground.draw(surface, camera, view.players, grid, now, exact)
        if self._draw_changes(ground, exact, grid):
            due = now
        draw_edges(surface, camera, view)
        draw_scars(surface, camera, ground, field, units.style)
        self.light = light_on(view, lit)
        if self.light:
            tint_ground(surface, camera, self.light, units.high_contrast)
        if units.high_contrast:
            scenery.darken(surface, camera, view, grid)
        draw_fires(surface, camera, ground)
        scenery.draw_places(surface, camera, view, zoom)
        if terrain:
            from game.render.overlays.terrain import draw_terrain

            draw_terrain(surface, camera, field, zoom)
        draw_damage(surface, camera, ground)
        draw_zones(surface, camera, view, field, zoom)
        draw_lines(surface, camera, view, zoom)
        draw_fog(surface, camera, view)
        self.due = inf if due is None else due
        return True

    @cached_property
    def _changed_art(self) -> "ChangedGroundArt":
        from game.render.ground.changes import ChangedGroundArt

        return ChangedGroundArt(self.ground.battle_map)

    def _draw_changes(self, view: View, exact: bool, grid: bool) -> bool:
        """True while some are still to be drawn properly."""
        surface, squares, unfinished = self._picture, (square for square, _ in view.terrain), False
        if view.terrain:
            unfinished = self._changed_art.draw_changes(surface, self.camera, self.field(view), squares, exact, grid)
        if view.earthworks:
            from game.render.ground.earthworks import draw_earthworks

            draw_earthworks(surface, self.camera, view.earthworks)
        return unfinished
