"""Putting down props, and changing the one that is selected."""

from functools import cached_property, lru_cache, partial
from pathlib import Path

import pygame
from msgspec.structs import replace
from pygame import Surface

from game.files.images import decode
from game.files.kinds import PICTURE_SUFFIXES
from game.files.tiled.model import ImageFile, Object
from game.mapmaking.paint import props
from game.mapmaking.paint.selection import MapPiece, select_object
from game.render import theme
from game.render.camera import Camera, Point, square_of
from game.render.images import as_surface
from game.tiles.props import PROPS, Prop
from game.ui.kit.box import Box
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.layout import grid, labelled
from game.ui.kit.screen import opens
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import ROW, heading, segments, stepper, toggle
from game.ui.screens.maps.outlines import outline_box
from game.ui.screens.maps.select_tool import HoldingTool
from game.ui.screens.maps.tool import describe_terrain, palette_card
from rules.base.names import unused_name
from rules.field.terrain import TERRAINS, Terrain

LARGEST = 12  # squares
_OWN_SIZE = 2
_LARGEST_GHOST = 1000  # pixels
_TERRAINS = {"Scenery": None, "Cover": Terrain("cover", "difficult", "light"), "Blocks": TERRAINS["building"]}


class PropTool(HoldingTool):
    name, key, icon = "Props", "P", "house"
    hint = "Click to put one down; with Shift, on top of another. Drag one to move it, or click it to change it."
    chosen = "house"

    @cached_property
    def palette(self) -> dict[str, tuple[Prop, ImageFile]]:
        """Ours, and then the Storyteller's own."""
        ours = {name: (prop, props.our_picture(self.draft.file.look, name)) for name, prop in PROPS.items()}
        return ours | {name: (_own(name, each), each) for name, each in props.own_pictures(self.draft).items()}

    def add_picture(self, path: Path, at: Point | None = None) -> None:
        """To the palette, and to the map if `at` is on it."""

        def done(picture: ImageFile) -> None:
            known = (name for name, (_, each) in self.palette.items() if each == picture)
            self.chosen = next(known, "") or unused_name(self.palette, path.stem[:40].strip() or "Picture")
            self.palette.setdefault(self.chosen, (_own(self.chosen, picture), picture))
            if at:
                self.use_ground(at, at)

        self.app.start_job(f"Opening {path.name}", lambda job: props.read_picture(path), done)

    def grab(self, point: Point) -> MapPiece | None:
        return select_object(self.draft, point, self.draft.file.props)

    def use_ground(self, start: Point, end: Point) -> None:
        if self.draft.map.field.holds(square_of(end)):
            self.make(props.placed(self.draft, *self.palette[self.chosen], end))

    def panel(self, ui: Ui, page: Box) -> None:
        *boxes, last = grid(page, len(self.palette) + 1, 4, 62, 4)
        for (name, (prop, picture)), box in zip(self.palette.items(), boxes, strict=True):
            label, chosen = "Stones" if name == "standing stones" else name.capitalize(), name == self.chosen
            scale = min(ui.px(58) / picture.size[0], ui.px(40) / picture.size[1])
            small = _scaled(picture, (picture.size[0] * scale, picture.size[1] * scale))
            palette_card(ui, box, label, small, partial(setattr, self, "chosen", name), chosen, _meaning(prop))
        choose = opens(FileDialog, self.app, "A picture for a prop", PICTURE_SUFFIXES, self.add_picture)
        tip = "Any picture, best with a clear background. Or drop one on the map."
        palette_card(ui, last, "Your own…", "picture", choose, False, tip)
        page.cut_top(6)
        if self.selection:
            self._selected(ui, page, self.selection.objects[0][1])
        else:
            ui.paragraph(page, _meaning(self.palette[self.chosen][0]), 13, theme.MUTED)

    def draw_overlay(self, ui: Ui, camera: Camera, pointer: Point | None) -> None:
        super().draw_overlay(ui, camera, pointer)
        if not pointer or self.copy or self.dragged:
            return
        if not self.app.controls.shifted and (hovered := self.grab(self.in_tiles(pointer))):
            outline_box(ui, camera, self.in_squares(hovered.box), theme.GOLD)
            return
        prop, picture = self.palette[self.chosen]
        (x, y), (width, height) = props.centred(prop.size, pointer), prop.size
        rect = camera.rect_of(x - width / 2, y - height / 2, width, height)
        if max(rect.size) <= _LARGEST_GHOST:
            ui.surface.blit(_scaled(picture, rect.size, 190), rect)

    def _selected(self, ui: Ui, page: Box, item: Object) -> None:
        prop = props.prop_of(self.draft, item)
        longest = max(*prop.size, 0.01)

        def change(**changes: object) -> None:
            self.make(props.altered(self.draft, item, replace(prop, **changes)))

        def resize(size: int) -> None:
            change(size=tuple(round(side * size / longest, 3) for side in prop.size))

        heading(ui, page, f"This {prop.name}")
        self.draw_commands(ui, page, self.commands())
        stepper(ui, labelled(ui, page, "Size in squares", 120), "size", round(longest), resize, 1, LARGEST)
        terrains = dict(_TERRAINS)
        if (usual := PROPS.get(prop.name)) and usual.terrain not in terrains.values():
            terrains["Cover"] = usual.terrain
        segments(ui, page.cut_top(ROW, 8), terrains, prop.terrain, lambda terrain: change(terrain=terrain))
        toggle(ui, page.cut_top(24, 6), "On fire", bool(prop.light), lambda on: change(light=PROPS["fire"].light * on))
        ui.paragraph(page, _meaning(prop), 13, theme.MUTED)


def _own(name: str, picture: ImageFile) -> Prop:
    width, height = (round(_OWN_SIZE * side / max(picture.size), 3) for side in picture.size)
    return Prop(name, (width, height))


def _meaning(prop: Prop) -> str:
    light = " At night it lights the ground near it." if prop.light else ""
    return describe_terrain(prop.name, prop.terrain) + light


@lru_cache(maxsize=128)
def _scaled(picture: ImageFile, size: tuple[float, float], alpha: int = 255) -> Surface:
    whole = as_surface(decode(picture.data).convert("RGBA"))
    scaled = pygame.transform.smoothscale(whole, [max(1, round(side)) for side in size])
    scaled.set_alpha(alpha)
    return scaled
