"""The input modes for choosing and moving units."""

from functools import partial
from typing import TYPE_CHECKING

import pygame
from msgspec.structs import replace
from pygame import Event

from game.render.overlays import Drag, Overlays
from game.table.battle.hooks import Mode
from game.table.battle.placing import add_unit
from game.table.kit.dialogs import Command, Menu
from game.table.kit.ui import NOWHERE
from rules import deployment, previews
from rules.field.squares import Square, between
from rules.moves import Move, Place
from rules.previews import Preview
from rules.standing import centre
from rules.unit import Unit

if TYPE_CHECKING:
    from game.table.battle.screen import BattleScreen

MOST_TRIED = 16  # places from which to meet an enemy


class Commanding(Mode):
    """The usual mode: a click selects or aims, and a drag moves."""

    def __init__(self, table: "BattleScreen") -> None:
        super().__init__(table)
        self.grabbed: tuple[str, tuple[int, int]] | None = None

    def handle(self, event: Event) -> bool:
        table = self.table
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            unit = table.unit_at(event.pos)
            self.grabbed = (unit, event.pos) if unit else None
            return unit is not None
        if self.grabbed is None or self.grabbed[0] not in table.battle.units:
            return False
        unit, start = self.grabbed
        if event.type == pygame.MOUSEBUTTONUP:
            self.grabbed = None
            if not (table.plan and table.plan.aim(unit)):
                table.select(unit)
        elif event.type == pygame.MOUSEMOTION and not event.buttons[0]:
            self.grabbed = None
        elif event.type == pygame.MOUSEMOTION and table.strayed(start, event.pos):
            mover = self._meant(unit, table.camera.square_at(start))
            table.select(mover)
            table.use(Moving(table, mover, start))
        return event.type in (pygame.MOUSEBUTTONUP, pygame.MOUSEMOTION)

    def _meant(self, grabbed: str, square: Square) -> str:
        """A hero's token often covers the very square by which its group would be picked up."""
        battle, selected = self.table.battle, self.table.battle.units.get(self.table.selected or "")
        if selected and selected.group and grabbed != battle.turn and square in selected.squares:
            return str(selected.id)
        return grabbed

    def clicked(self, pixel: tuple[int, int]) -> None:
        self.table.select(self.table.battle.turn)

    def right_clicked(self, pixel: tuple[int, int]) -> None:
        table = self.table
        square = table.camera.square_at(pixel)
        if unit := table.unit_at(pixel):
            table.show_unit_menu(unit)
        elif table.battle.field.holds(square):
            commands = [Command("Add a unit here…", partial(add_unit, table, square), icon="plus")]
            if table.plan and table.plan.unit.squares:
                chosen = table.plan.unit
                commands.append(
                    Command(f"Put {chosen.name} here", partial(table.act, Place(unit=chosen.id, to=square)))
                )
            table.app.push(Menu(table.app, commands))

    def overlays(self, usual: Overlays) -> Overlays:
        app = self.table.app
        over_field = app.ui.pointer != NOWHERE and self.table.camera.rect.collidepoint(app.controls.pixel)
        return replace(usual, hovered=self.table.unit_at(app.controls.pixel)) if over_field else usual


class Moving(Mode):
    """A unit follows the pointer: dragged from the pixel `grip` or, with none, until a click."""

    fleeting = True

    def __init__(
        self, table: "BattleScreen", unit: str, grip: tuple[int, int] | None = None, anywhere: bool = False
    ) -> None:
        super().__init__(table)
        self.unit = table.battle.units[unit]
        self.dragged, self.always_anywhere = grip is not None, anywhere
        self.start = centre(self.unit)
        held = table.camera.square_at(grip) if grip else self.start
        self.offset = (self.start[0] - held[0], self.start[1] - held[1]) if self.unit.group else (0, 0)
        self._weighed: tuple[tuple[Square, bool], Square, Preview] | None = None
        if anywhere or not self.dragged:
            self.hint = f"Click where {self.unit.name} goes · Esc cancels"
        elif not table.battle.deploying:
            self.hint = "Hold Shift to put it anywhere · Esc cancels"

    @property
    def anywhere(self) -> bool:
        return self.always_anywhere or self.table.app.controls.shifted

    def handle(self, event: Event) -> bool:
        if self.dragged and event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self.clicked(event.pos)
            return True
        return self.dragged and event.type == pygame.MOUSEMOTION

    def clicked(self, pixel: tuple[int, int]) -> None:
        to, _ = self._weigh(self._under(pixel))
        action = (Place if self.anywhere else Move)(unit=self.unit.id, to=to)
        self.table.use(None)
        if to != self.start and self.table.camera.rect.collidepoint(pixel):
            self.table.act(action)

    def overlays(self, usual: Overlays) -> Overlays:
        battle = self.table.battle
        asked = self._under(self.table.app.controls.pixel)
        to, preview = self._weigh(asked)
        zone = deployment.marked_zone(battle, self.unit.side) if battle.deploying else usual.zone
        drag = Drag(self.unit.id, preview, None if self.anywhere else asked) if to != self.start else None
        return Overlays(selected=usual.selected, reach=usual.reach, zone=zone, drag=drag)

    def _under(self, pixel: tuple[int, int]) -> Square:
        """Pointing at an enemy group means that group, wherever the unit was picked up."""
        x, y = square = self.table.camera.square_at(pixel)
        enemy = None if self.anywhere else self._enemy_on(square)
        return square if enemy and enemy.group else (x + self.offset[0], y + self.offset[1])

    def _enemy_on(self, square: Square) -> Unit | None:
        return next((each for each in self.table.battle.enemies(self.unit) if square in each.squares), None)

    def _weigh(self, square: Square) -> tuple[Square, Preview]:
        asked = square, self.anywhere
        if self._weighed is None or self._weighed[0] != asked:
            self._weighed = asked, *self._outcome(asked[0])
        return self._weighed[1:]

    def _outcome(self, to: Square) -> tuple[Square, Preview]:
        """Sent too far, it goes as far along the way as this turn allows."""
        battle = self.table.battle
        if self.anywhere:
            return to, previews.preview_place(battle, self.unit, to)
        wanted = previews.preview_move(battle, self.unit, to)
        if wanted.refusal and wanted.stop:
            part = previews.preview_move(battle, self.unit, wanted.stop)
            if not part.refusal:
                notes = (*part.notes, "Too far for one turn: it stops on the way")
                return wanted.stop, replace(
                    wanted, squares=part.squares, contact=part.contact, notes=notes, refusal=""
                )
        if wanted.refusal and (charge := self._charge(to)):
            return charge
        return to, wanted

    def _charge(self, to: Square) -> tuple[Square, Preview] | None:
        """Dropped on an enemy, it goes as near as it can: into contact, if that is within its reach."""
        battle = self.table.battle
        enemy = self._enemy_on(to)
        if enemy is None or battle.turn != self.unit.id:
            return None
        places = sorted(previews.reach(battle, self.unit), key=lambda place: between(place, to))
        costs, tried = previews.costs_now(battle, self.unit, places[:MOST_TRIED]), {}
        for place in sorted(costs, key=costs.__getitem__):
            tried[place] = previews.preview_move(battle, self.unit, place)
            if enemy.id in tried[place].contact:
                return place, tried[place]
        nearest = next(iter(costs), self.start)
        return (nearest, tried[nearest]) if between(nearest, to) < between(self.start, to) else None
