"""The input modes for choosing and moving units."""

from collections.abc import Callable
from functools import partial

import pygame
from msgspec.structs import replace
from pygame import Event

from game.render.overlays.planning import DraggedUnit, Overlays
from game.ui.battle.context import BattleContext, Mode, is_drag
from game.ui.battle.place_mode import add_unit
from game.ui.battle.several_mode import SeveralMode
from game.ui.battle.works_menu import works_commands
from game.ui.kit.dialogs import Command, Menu, divided
from game.ui.kit.ui import NOWHERE
from rules.actions.moves import Move, Place
from rules.field.squares import Square
from rules.mechanics import deployment


class SelectMode(Mode):
    """The usual mode: a click selects or aims, and a drag moves."""

    def __init__(self, context: BattleContext, show_unit_menu: Callable[[str], object]) -> None:
        super().__init__(context)
        self.show_unit_menu = show_unit_menu
        self.grabbed: tuple[str, tuple[int, int]] | None = None

    def handle(self, event: Event) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            unit = self.map_view.unit_at(event.pos)
            self.grabbed = (unit, event.pos) if unit else None
            if not unit and self.app.controls.shifted:
                self.modes.use(SeveralMode(self.context, press=event.pos))
            return unit is not None or self.app.controls.shifted
        if self.grabbed is None or self.grabbed[0] not in self.session.battle.units:
            return False
        unit, start = self.grabbed
        if event.type == pygame.MOUSEBUTTONUP:
            self.grabbed = None
            if self.app.controls.shifted:
                self.modes.use(SeveralMode(self.context, [*self._selected_with(unit), unit]))
            elif not (self.selection.plan and self.selection.plan.aim(unit)):
                self.selection.select(unit)
        elif event.type == pygame.MOUSEMOTION and not event.buttons[0]:
            self.grabbed = None
        elif event.type == pygame.MOUSEMOTION and is_drag(self.app.ui, start, event.pos):
            mover = self._unit_to_move(unit, self.map_view.camera.square_at(start))
            self.selection.select(mover)
            self.modes.use(MoveMode(self.context, mover, start))
        return event.type in (pygame.MOUSEBUTTONUP, pygame.MOUSEMOTION)

    def _selected_with(self, clicked: str) -> list[str]:
        """The unit whose turn it is was selected by nobody, so it does not join its enemies."""
        battle = self.session.battle
        old = self.selection.unit
        return [old.id] if old and (old.id != battle.turn or old.side == battle.units[clicked].side) else []

    def _unit_to_move(self, grabbed: str, square: Square) -> str:
        """A hero's token often covers the very square by which its group would be picked up."""
        battle, selected = self.session.battle, self.selection.unit
        if selected and selected.group and grabbed != battle.turn and square in selected.squares:
            return str(selected.id)
        return grabbed

    def clicked(self, pixel: tuple[int, int]) -> None:
        square, field = self.map_view.camera.square_at(pixel), self.session.battle.field
        if self.selection.plan and self.selection.plan.click(square):
            return
        # Bridges and buildings are everywhere, so attacking one is left to the right button.
        everyday = field.holds(square) and field.terrain(square).work in ("bridge", "building")
        if not everyday and (commands := works_commands(self, square)):
            self.app.push(Menu(self.app, commands))
        else:
            self.selection.select(self.session.battle.turn)

    def right_clicked(self, pixel: tuple[int, int]) -> None:
        square = self.map_view.camera.square_at(pixel)
        if unit := self.map_view.unit_at(pixel):
            self.show_unit_menu(unit)
        elif self.session.battle.field.holds(square):
            commands = [Command("Add a unit here…", partial(add_unit, self.context, square), icon="plus")]
            if self.selection.plan and self.selection.plan.unit.squares:
                chosen = self.selection.plan.unit
                commands.append(self.command(f"Put {chosen.name} here", Place(unit=chosen.id, to=square)))
            self.app.push(Menu(self.app, divided([works_commands(self, square), commands])))

    def overlays(self, usual: Overlays) -> Overlays:
        app = self.app
        over_field = app.ui.pointer != NOWHERE and self.map_view.camera.rect.collidepoint(app.controls.pixel)
        return replace(usual, hovered=self.map_view.unit_at(app.controls.pixel)) if over_field else usual


class MoveMode(Mode):
    """A unit follows the pointer: dragged from the pixel `grip` or, with none, until a click."""

    ends_on_change = True

    def __init__(
        self, context: BattleContext, unit: str, grip: tuple[int, int] | None = None, anywhere: bool = False
    ) -> None:
        super().__init__(context)
        from game.planning.dragged_move import DraggedMove

        self.unit = self.session.battle.units[unit]
        self.dragged, self.always_anywhere = grip is not None, anywhere
        self.move = DraggedMove(self.session.battle, self.unit)
        x, y = self.move.start
        held = self.map_view.camera.square_at(grip) if grip else (x, y)
        self.offset = (x - held[0], y - held[1]) if self.unit.group else (0, 0)
        if anywhere or not self.dragged:
            self.hint = f"Click where {self.unit.name} goes · Esc cancels"
        elif not self.session.battle.deploying:
            self.hint = "Hold Shift to put it anywhere · Esc cancels"

    @property
    def anywhere(self) -> bool:
        return self.always_anywhere or self.app.controls.shifted

    def handle(self, event: Event) -> bool:
        if self.dragged and event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self.clicked(event.pos)
            return True
        return self.dragged and event.type == pygame.MOUSEMOTION

    def clicked(self, pixel: tuple[int, int]) -> None:
        to, _ = self.move.outcome(self._destination(pixel), self.anywhere)
        action = (Place if self.anywhere else Move)(unit=self.unit.id, to=to)
        self.modes.use(None)
        if boarding := self.move.boarding(self.map_view.camera.square_at(pixel)):
            self.session.submit(boarding)
        elif to != self.move.start and self.map_view.camera.rect.collidepoint(pixel):
            self.session.submit(action)

    def overlays(self, usual: Overlays) -> Overlays:
        battle = self.session.battle
        asked = self._destination(self.app.controls.pixel)
        to, preview = self.move.outcome(asked, self.anywhere)
        zone = deployment.marked_zone(battle, self.unit.side) if battle.deploying else usual.zone
        drag = DraggedUnit(self.unit.id, preview, None if self.anywhere else asked) if to != self.move.start else None
        if boarding := self.move.boarding(self.map_view.camera.square_at(self.app.controls.pixel)):
            return Overlays(selected=usual.selected, attacker=self.unit.id, aided=(boarding.target or "",))
        return Overlays(selected=usual.selected, reach=usual.reach, zone=zone, drag=drag)

    def _destination(self, pixel: tuple[int, int]) -> Square:
        """Pointing at an enemy group or an obstacle means just that, wherever the unit was picked up."""
        x, y = square = self.map_view.camera.square_at(pixel)
        enemy = None if self.anywhere else self.move.enemy_on(square)
        aimed = (enemy and enemy.group) or (not self.anywhere and self.move.is_obstacle(square))
        return square if aimed else (x + self.offset[0], y + self.offset[1])
