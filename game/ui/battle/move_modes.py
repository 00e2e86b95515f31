"""The input modes for choosing and moving units."""

from collections.abc import Callable
from functools import lru_cache, partial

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
from rules import play
from rules.actions.moves import Attach, Move, Place
from rules.field.squares import CONTACT, Square, between, distance
from rules.mechanics import deployment
from rules.mechanics.positions import access_for, can_carry, centre
from rules.model.unit import Unit
from rules.views import previews
from rules.views.previews import Preview

MOST_TRIED = 16  # places from which to meet an enemy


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
        old = battle.units.get(self.selection.id or "")
        return [old.id] if old and (old.id != battle.turn or old.side == battle.units[clicked].side) else []

    def _unit_to_move(self, grabbed: str, square: Square) -> str:
        """A hero's token often covers the very square by which its group would be picked up."""
        battle, selected = self.session.battle, self.session.battle.units.get(self.selection.id or "")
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
        self.unit = self.session.battle.units[unit]
        self.dragged, self.always_anywhere = grip is not None, anywhere
        self.start = centre(self.unit)
        held = self.map_view.camera.square_at(grip) if grip else self.start
        self.offset = (self.start[0] - held[0], self.start[1] - held[1]) if self.unit.group else (0, 0)
        self._outcome = lru_cache(maxsize=1)(self._find_outcome)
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
        to, _ = self._outcome(self._destination(pixel), self.anywhere)
        action = (Place if self.anywhere else Move)(unit=self.unit.id, to=to)
        self.modes.use(None)
        if boarding := self._boarding(self.map_view.camera.square_at(pixel)):
            self.session.submit(boarding)
        elif to != self.start and self.map_view.camera.rect.collidepoint(pixel):
            self.session.submit(action)

    def overlays(self, usual: Overlays) -> Overlays:
        battle = self.session.battle
        asked = self._destination(self.app.controls.pixel)
        to, preview = self._outcome(asked, self.anywhere)
        zone = deployment.marked_zone(battle, self.unit.side) if battle.deploying else usual.zone
        drag = DraggedUnit(self.unit.id, preview, None if self.anywhere else asked) if to != self.start else None
        if boarding := self._boarding(self.map_view.camera.square_at(self.app.controls.pixel)):
            return Overlays(selected=usual.selected, attacker=self.unit.id, aided=(boarding.target or "",))
        return Overlays(selected=usual.selected, reach=usual.reach, zone=zone, drag=drag)

    def _destination(self, pixel: tuple[int, int]) -> Square:
        """Pointing at an enemy group or an obstacle means just that, wherever the unit was picked up."""
        x, y = square = self.map_view.camera.square_at(pixel)
        enemy = None if self.anywhere else self._enemy_on(square)
        aimed = (enemy and enemy.group) or (not self.anywhere and self._is_obstacle(square))
        return square if aimed else (x + self.offset[0], y + self.offset[1])

    def _is_obstacle(self, square: Square) -> bool:
        """A work in its way, or a ship to board: dropped there, it goes as near as it can."""
        battle = self.session.battle
        if not battle.field.holds(square):
            return False
        work, passable = battle.field.terrain(square).work, access_for(battle, self.unit).passable(square)
        return work == "battlement" or (work in ("gate", "wall") and not passable) or bool(self._ship_on(square))

    def _ship_on(self, square: Square) -> Unit | None:
        ships = (each for each in self.session.battle.friends(self.unit) if each.travel == "sail")
        return next((ship for ship in ships if square in ship.squares and can_carry(ship, self.unit)), None)

    def _boarding(self, square: Square) -> Attach | None:
        action = Attach(unit=self.unit.id, target=ship.id) if (ship := self._ship_on(square)) else None
        return action if action and not play.refusal(self.session.battle, action) else None

    def _enemy_on(self, square: Square) -> Unit | None:
        return next((each for each in self.session.battle.enemies(self.unit) if square in each.squares), None)

    def _find_outcome(self, to: Square, anywhere: bool) -> tuple[Square, Preview]:
        """Sent too far, it goes as far along the way as this turn allows."""
        battle = self.session.battle
        if anywhere:
            return to, previews.preview_place(battle, self.unit, to)
        wanted = previews.preview_move(battle, self.unit, to)
        if wanted.refusal and wanted.stop:
            part = previews.preview_move(battle, self.unit, wanted.stop)
            if not part.refusal:
                notes = (*part.notes, "Too far for one turn: it stops on the way")
                return wanted.stop, replace(wanted, squares=part.squares, contact=part.contact, notes=notes, refusal="")
        if wanted.refusal and (charge := self._charge(to)):
            return charge
        return to, wanted

    def _charge(self, to: Square) -> tuple[Square, Preview] | None:
        """Dropped on an enemy or an obstacle, it goes as near as it can: into contact, if that is within its reach."""
        battle = self.session.battle
        enemy = self._enemy_on(to)
        if not (enemy or self._is_obstacle(to)) or battle.turn != self.unit.id:
            return None
        places = sorted(previews.reach(battle, self.unit), key=lambda place: between(place, to))
        costs, tried = previews.move_costs(battle, self.unit, places[:MOST_TRIED]), {}
        goal, farthest = enemy.squares if enemy else (to,), len(self.unit.squares) - 1 + CONTACT
        for place in sorted(costs, key=costs.__getitem__):
            if distance((place,), goal) > farthest:  # even in single file it would not touch
                continue
            tried[place] = previews.preview_move(battle, self.unit, place)
            if enemy.id in tried[place].contact if enemy else distance(tried[place].squares, (to,)) <= CONTACT:
                return place, tried[place]
        nearest = next(iter(costs), self.start)
        if between(nearest, to) >= between(self.start, to):
            return None
        return nearest, tried.get(nearest) or previews.preview_move(battle, self.unit, nearest)
