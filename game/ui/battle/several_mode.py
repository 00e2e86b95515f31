"""The input mode for selecting several units, and moving, hiding, damaging or handing them over together."""

from collections.abc import Iterable
from functools import lru_cache

import pygame
from pygame import Event, Rect

from game.render import theme
from game.render.overlays.planning import REACH, Overlays
from game.ui.battle.context import BattleContext, Mode, is_drag
from game.ui.battle.dialogs import action_dialog
from game.ui.battle.map_view import colour_of
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Menu
from game.ui.kit.screen import opens
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import heading
from rules import play
from rules.actions.several import DamageSeveral, EditSeveral, PlaceSeveral
from rules.base.errors import WartableError
from rules.base.words import counted
from rules.field.squares import Square
from rules.model.action import Offer
from rules.model.unit import Unit

Pixel = tuple[int, int]
MOST_NAMED = 12
MOST_PAIRS = 20_000  # of a moved unit and any other: past this, the rules are too slow to follow a drag


class SeveralMode(Mode):
    """A click adds or drops a unit, a drag on the ground boxes more, and a drag on one of them moves them all."""

    hint = "Click or box units to select them · Drag one to move them all · Esc ends"
    has_unit_keys = False

    def __init__(self, context: BattleContext, ids: Iterable[str] = (), press: Pixel | None = None) -> None:
        """`press` is where a box has begun."""
        super().__init__(context)
        self.ids = list(dict.fromkeys(ids))
        self._press, self._dragging = press, press is not None
        self._pressed_on: str | None = None
        self._landing = lru_cache(maxsize=1)(self._find_landing)

    @property
    def units(self) -> list[Unit]:
        """Those that are still on the field."""
        units = self.session.battle.units
        return [units[id] for id in self.ids if id in units and units[id].squares]

    @property
    def _moving(self) -> bool:
        return self._dragging and self._pressed_on in self.ids

    def handle(self, event: Event) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._press, self._dragging, self._pressed_on = event.pos, False, self.map_view.unit_at(event.pos)
        elif self._press and event.type == pygame.MOUSEMOTION:
            self._dragging = self._dragging or is_drag(self.app.ui, self._press, event.pos)
            self._press = self._press if event.buttons[0] else None
        elif self._press and event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            press, self._press = self._press, None
            self._released(press, event.pos)
        else:
            return False
        self.app.redraw()
        return True

    def _released(self, press: Pixel, pixel: Pixel) -> None:
        if self._moving:
            if (by := self._shift(press, pixel)) != (0, 0) and self.map_view.camera.rect.collidepoint(pixel):
                self.session.submit(self._placing(by))
        elif self._dragging:
            self.ids += [id for id in self._boxed(press, pixel) if id not in self.ids]
        elif self._pressed_on in self.ids:
            self.ids.remove(self._pressed_on)
        elif self._pressed_on:
            self.ids.append(self._pressed_on)
        else:
            self.modes.use(None)

    def right_clicked(self, pixel: Pixel) -> None:
        if self.units:
            self.app.push(Menu(self.app, self._commands()))
        else:
            self.modes.use(None)

    def overlays(self, usual: Overlays) -> Overlays:
        boxing = self._press and self._dragging and not self._moving
        boxed = self._boxed(self._press, self.app.controls.pixel) if self._press and boxing else ()
        return Overlays(choices=(*self.ids, *boxed))

    def draw_overlay(self, ui: Ui, field: Box) -> None:
        for command in self._commands() if self.units else ():
            ui.bind(command.key, command.run)
        if not (self._press and self._dragging):
            return
        pixel = self.app.controls.pixel
        if not self._moving:
            pygame.draw.rect(ui.surface, REACH, _box(self._press, pixel), ui.px(2), ui.px(3))
            return
        placing = self._placing(self._shift(self._press, pixel))
        self.map_view.draw_landing(ui, self._landing(placing, self.session.history.head))

    def panel(self, ui: Ui, page: Box) -> bool:
        names = [unit.name for unit in self.units]
        page.cut_top(6)
        heading(ui, page, f"{counted(len(names), 'unit')} selected" if names else "Select several units")
        more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
        ui.paragraph(page, ", ".join(names[:MOST_NAMED]) + more or "Click them, or drag a box round them.", gap=10)
        for command in [*(self._commands() if names else ()), Command("Done", lambda: self.modes.use(None))]:
            command.draw(ui, page.cut_top(32, 6))
        return True

    def _commands(self) -> list[Command]:
        units = self.units
        ids = tuple(unit.id for unit in units)
        hidden, computer = all(unit.hidden for unit in units), all(unit.computer for unit in units)
        damage = Offer(
            f"Damage: {counted(len(ids), 'unit')}", DamageSeveral(units=ids), asks=("amount", "supernatural")
        )
        hide = EditSeveral(units=ids, values={"hidden": not hidden})
        hand_over = EditSeveral(units=ids, values={"computer": not computer})
        return [
            self.command("Reveal them" if hidden else "Hide them", hide, "H"),
            Command("Damage them…", opens(action_dialog, self.app, self.session, damage), "D"),
            self.command("Take them back" if computer else "Hand them to the computer", hand_over, "I"),
        ]

    def _boxed(self, corner: Pixel, other: Pixel) -> list[str]:
        """Those with the middle of any square inside."""
        box, camera = _box(corner, other), self.map_view.camera
        return [
            unit.id
            for unit in self.session.battle.on_field()
            if any(box.collidepoint(camera.centre_of(square)) for square in unit.squares)
        ]

    def _shift(self, start: Pixel, end: Pixel) -> Square:
        (x, y), (to_x, to_y) = map(self.map_view.camera.square_at, (start, end))
        return to_x - x, to_y - y

    def _placing(self, by: Square) -> PlaceSeveral:
        return PlaceSeveral(units=tuple(unit.id for unit in self.units), by=by)

    def _find_landing(self, action: PlaceSeveral, head: int) -> list[tuple[Square, theme.Colour]]:
        """Where the rules would put them. `head` is only so that a changed battle is asked afresh."""
        battle, (dx, dy) = self.session.battle, action.by
        colours = {side: colour_of(battle, side) for side in {unit.side for unit in self.units}}
        shifted = [((x + dx, y + dy), colours[unit.side]) for unit in self.units for x, y in unit.squares]
        if len(action.units) * len(battle.units) > MOST_PAIRS:
            return shifted
        try:
            after = play.resolve(battle, action, quiet=True).battle
        except WartableError:
            return [(square, theme.DANGER) for square, _ in shifted]
        units = [after.units[id] for id in action.units]
        return [(square, colours[unit.side]) for unit in units for square in unit.squares]


def _box(corner: Pixel, other: Pixel) -> Rect:
    box = Rect(corner, (other[0] - corner[0], other[1] - corner[1]))
    box.normalize()
    return box
