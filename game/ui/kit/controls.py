"""Gives each event to the widget under the pointer, the text being typed, or else the top screen."""

from collections.abc import Callable
from time import monotonic

import pygame
from pygame import Event

from game.ui.kit.entry import Entry
from game.ui.kit.keys import key_name
from game.ui.kit.ui import NOWHERE, Hotspot, Ui

EventHandler = Callable[[Event], object]
TIP_DELAY = 0.35
_REPEATING = {"Ctrl+Z", "Ctrl+Y", "Ctrl+Shift+Z", "Up", "Down", "Left", "Right", "+", "=", "-"}
_NOT_TYPING = {"Enter", "Esc", "Up", "Down", "Tab", "Shift+Tab", "F3", "F4"}


class Controls:
    def __init__(self, ui: Ui) -> None:
        self.ui = ui
        self.pixel = NOWHERE
        self.held: set[int] = set()  # keys
        self._pressed: Hotspot | None = None
        self._field_buttons: set[int] = set()  # went down outside every widget: the screen has the drag
        self._key_was_command = False
        self._tip_due = 0.0

    @property
    def tip(self) -> str:
        under = self.ui.hotspots_at(self.ui.pointer)
        return under[0].tip if under and monotonic() >= self._tip_due else ""

    @property
    def tip_pending(self) -> bool:
        return monotonic() < self._tip_due < float("inf")

    @property
    def cursor(self) -> int:
        spot = next(iter(self.ui.hotspots_at(self.ui.pointer)), None)
        if spot and spot.entry:
            return pygame.SYSTEM_CURSOR_IBEAM
        return pygame.SYSTEM_CURSOR_HAND if spot and spot.label and spot.click else pygame.SYSTEM_CURSOR_ARROW

    @property
    def shifted(self) -> bool:
        return pygame.K_LSHIFT in self.held or pygame.K_RSHIFT in self.held

    def focus(self, entry: Entry | None) -> None:
        if entry and entry is not self.ui.focus:
            entry.select_all()
        self.ui.focus = entry

    def forget_presses(self) -> None:
        """Forgets presses whose release will not arrive, or will belong to another screen."""
        self._pressed = None
        self._field_buttons.clear()

    def feed(self, event: Event, fallback: EventHandler) -> None:
        """`fallback` gets what no widget takes."""
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.pixel = event.pos
            self.ui.pointer = NOWHERE if self._field_buttons else self.ui.points(event.pos)
        match event.type:
            case pygame.MOUSEMOTION:
                self._move(event, fallback)
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP if event.button > pygame.BUTTON_RIGHT:
                pass  # the wheel, which has its own event
            case pygame.MOUSEBUTTONDOWN:
                self._press(event, fallback)
            case pygame.MOUSEBUTTONUP:
                self._release(event, fallback)
            case pygame.MOUSEWHEEL:
                self._wheel(event, fallback)
            case pygame.MULTIGESTURE:
                fallback(Event(event.type, {**event.dict, "pos": self.pixel}))
            case pygame.KEYDOWN:
                self._key(event, fallback)
            case pygame.TEXTINPUT if self.ui.focus and not self._key_was_command:
                self.ui.focus.edit(event)
            case _:
                self._note(event)
                fallback(event)

    def _note(self, event: Event) -> None:
        if event.type == pygame.KEYUP:
            self.held.discard(event.key)
            self._key_was_command = False
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.held.clear()
        elif event.type == pygame.WINDOWLEAVE:
            self.ui.pointer = NOWHERE

    def _move(self, event: Event, fallback: EventHandler) -> None:
        under = self.ui.hotspots_at(self.ui.pointer)
        self._tip_due = monotonic() + TIP_DELAY if under and under[0].tip else float("inf")
        if not self._pressed:
            fallback(event)
        elif self._pressed.drag:
            self._pressed.drag(self.ui.pointer)
            self.ui.changes += 1

    def _press(self, event: Event, fallback: EventHandler) -> None:
        self._tip_due = float("inf")
        under = self.ui.hotspots_at(self.ui.pointer)
        if not under:
            self._field_buttons.add(event.button)
            self.focus(None)
            fallback(event)
        elif event.button == pygame.BUTTON_LEFT:
            self._pressed = spot = under[0]
            if spot.drag:
                spot.drag(self.ui.pointer)
            if spot.entry:
                self.focus(spot.entry)

    def _release(self, event: Event, fallback: EventHandler) -> None:
        if event.button in self._field_buttons:
            self._field_buttons.remove(event.button)
            self.ui.pointer = self.ui.points(event.pos)
            fallback(event)
        elif event.button == pygame.BUTTON_LEFT:
            spot, self._pressed = self._pressed, None
            if spot and spot.click and spot.box.collidepoint(self.ui.pointer):
                # The frame may have changed since the press, and the old handler be out of date.
                now = self.ui.hotspots_at(self.ui.pointer)
                if now and now[0].label == spot.label and now[0].click:
                    now[0].click()

    def _wheel(self, event: Event, fallback: EventHandler) -> None:
        under = self.ui.hotspots_at(self.ui.pointer)
        if not under:
            fallback(Event(event.type, {**event.dict, "pos": self.pixel}))
        elif wheel := next((spot.wheel for spot in under if spot.wheel), None):
            wheel(event.precise_y or -event.precise_x)

    def _key(self, event: Event, fallback: EventHandler) -> None:
        name, repeated = key_name(event), event.key in self.held
        self.held.add(event.key)
        entries, focus = self.ui.frame.entries, self.ui.focus
        if repeated and self._key_was_command and name not in _REPEATING:
            return  # a leant-on Space must not end a whole round of turns
        self._key_was_command = False
        if name == "Backspace" and not (focus or repeated or name in self.ui.frame.keys):
            name = "Del"  # a Mac's Delete key sends it
        if name in ("Tab", "Shift+Tab") and entries:
            index = entries.index(focus) + (1 if name == "Tab" else -1) if focus in entries else 0
            self.focus(entries[index % len(entries)])
        elif focus and name not in _NOT_TYPING and not (focus.one_word and name == "Space"):
            focus.edit(event)
        elif name in self.ui.frame.keys:
            self._key_was_command = True  # its letter is not to be typed into what it opens
            self.ui.frame.keys[name]()
        else:
            fallback(event)
