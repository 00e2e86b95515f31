"""Picking a square, some squares or a zone on the map, while the dialogs that asked for it step aside."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import product

import pygame
from pygame import Event

from game.render import theme
from game.tiles.canvas import spanned
from game.ui.features.events.marks import draw_schedule, mark
from game.ui.features.events.owner import EventOwner
from game.ui.kit.dialogs import Command
from game.ui.kit.screen import Screen
from game.ui.kit.ui import Ui
from rules.field.field import Zone
from rules.field.squares import Square


class Picker(Screen):
    """The right button and the wheel still pan and zoom."""

    opaque = False

    def __init__(self, owner: EventOwner, hint: str) -> None:
        super().__init__(owner.app)
        self.owner, self.hint = owner, hint
        self.start: Square | None = None  # of the drag that is under way
        self._aside: list[Screen] = []

    def show(self) -> None:
        self.app.push(self)

    def tick(self) -> bool:
        """The dialogs step aside only now, since the one that asked may have been about to close."""
        if self._aside or self.app.screen is not self:
            return False
        self.close()
        while not self.app.screen.opaque:
            self._aside.insert(0, self.app.screen)
            self.app.screen.close()
        self.app.push(self)
        return bool(self._aside)

    def finish(self, then: Callable[[], object] = lambda: None) -> None:
        self.close()
        for screen in self._aside:
            self.app.push(screen)
        then()

    def released(self, start: Square, end: Square) -> None:
        raise NotImplementedError

    def buttons(self) -> Sequence[Command]:
        return [Command("Cancel", self.finish, "Esc")]

    def draw_choice(self, ui: Ui, pointer: Square) -> None:
        mark(ui, self.owner.viewport.camera, self.squares_between(self.start or pointer, pointer), theme.GOLD)

    def squares_between(self, start: Square, end: Square) -> set[Square]:
        left, top, right, bottom = spanned(start, end)
        return set(product(range(left, right), range(top, bottom)))

    def draw(self, ui: Ui) -> None:
        camera = self.owner.viewport.camera
        with ui.clipped(ui.box_of(camera.rect)):
            draw_schedule(ui, camera, self.owner.battle)
            self.draw_choice(ui, self._square(self.app.controls.pixel))
        buttons = self.buttons()
        width = ui.width(self.hint) + sum(each.width(ui) + 8 for each in buttons) + 36
        bar = ui.window.cut_top(54)
        ui.panel(bar)
        inner = bar.centred(min(bar.w, width), 34)
        for command in reversed(buttons):
            command.draw(ui, inner.cut_right(command.width(ui), 8))
        ui.text(inner, self.hint, colour=theme.GOLD)

    def handle(self, event: Event) -> None:
        left = getattr(event, "button", None) == pygame.BUTTON_LEFT
        if event.type == pygame.MOUSEBUTTONDOWN and left:
            self.start = self._square(event.pos) if self.owner.viewport.camera.rect.collidepoint(event.pos) else None
        elif event.type == pygame.MOUSEBUTTONUP and left and self.start:
            start, self.start = self.start, None
            self.released(start, self._square(event.pos))
        else:
            self.owner.viewport.handle(event)
        self.app.redraw()

    def _square(self, pixel: tuple[int, int]) -> Square:
        (x, y), field = self.owner.viewport.camera.square_at(pixel), self.owner.battle.field
        return min(max(x, 0), field.width - 1), min(max(y, 0), field.height - 1)


class SquarePicker(Picker):
    """`otherwise` is another answer, such as "At its side's edge"."""

    def __init__(
        self, owner: EventOwner, hint: str, done: Callable[[Square], object], otherwise: Command | None = None
    ) -> None:
        super().__init__(owner, hint)
        self.done, self.otherwise = done, otherwise

    def squares_between(self, start: Square, end: Square) -> set[Square]:
        return {end}

    def released(self, start: Square, end: Square) -> None:
        self.finish(partial(self.done, end))

    def buttons(self) -> Sequence[Command]:
        other = self.otherwise
        own = [Command(other.label, partial(self.finish, other.run))] if other and other.run else []
        return [*own, *super().buttons()]


class BoxPicker(Picker):
    """`done` gets two opposite corners."""

    def __init__(self, owner: EventOwner, hint: str, done: Callable[[Square, Square], object]) -> None:
        super().__init__(owner, hint)
        self.done = done

    def released(self, start: Square, end: Square) -> None:
        self.finish(partial(self.done, start, end))


class SquaresPicker(Picker):
    """A drag adds a box of squares, or takes one away if it starts on a chosen square."""

    def __init__(
        self,
        owner: EventOwner,
        hint: str,
        done: Callable[[tuple[Square, ...]], object],
        chosen: Collection[Square] = (),
        zone_done: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__(owner, hint)
        self.done, self.chosen, self.zone_done = done, set(chosen), zone_done

    def released(self, start: Square, end: Square) -> None:
        if start == end and self.zone_done and (zone := self._zone_at(end)):
            self.finish(partial(self.zone_done, zone.name))
        elif start in self.chosen:
            self.chosen -= self.squares_between(start, end)
        else:
            self.chosen |= self.squares_between(start, end)

    def buttons(self) -> Sequence[Command]:
        done = partial(self.finish, lambda: self.done(tuple(sorted(self.chosen))))
        return [*super().buttons(), Command("Done", done, "Enter", style="primary")]

    def draw_choice(self, ui: Ui, pointer: Square) -> None:
        camera = self.owner.viewport.camera
        mark(ui, camera, self.chosen, theme.GOLD)
        if not self.start and (zone := self._zone_at(pointer)):
            mark(ui, camera, zone.squares, theme.GOLD, zone.name)
        else:
            super().draw_choice(ui, pointer)

    def _zone_at(self, square: Square) -> Zone | None:
        zones = self.owner.battle.field.zones if self.zone_done and not self.chosen else ()
        over = (zone for zone in zones if zone.kind == "zone" and zone.name and square in zone.squares)
        return min(over, key=lambda zone: len(zone.squares), default=None)
