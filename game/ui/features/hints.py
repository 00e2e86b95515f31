"""Hints for a first battle, one at a time, each beside what it tells of. One that has been learnt never comes back."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import pygame
from msgspec import Struct
from pygame import Rect

from game.files.folders import user_folder
from game.files.source import write_atomically
from game.render import theme
from game.session.control import computers_turn
from game.ui.battle.context import BattleContext
from game.ui.battle.feature import Feature
from game.ui.features.autopilot import Autopilot
from game.ui.features.projector.projector import Projector
from game.ui.features.timeline import Timeline
from game.ui.kit.box import Box
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import button
from rules.actions.moves import Move
from rules.actions.turns import EndTurn
from rules.base.errors import BadInput
from rules.engine.step import Step

FILE = "hints.txt"  # the names of those that have been learnt
WIDTH, ARROW = 290, 9
NOTE_HEIGHT = 36  # left free for the note of coming events
FACE = theme.mix(theme.PANEL, theme.GOLD, 0.14)


class Hint(Struct, frozen=True):
    words: str
    button: str = ""  # the label of the one that it points at


HINTS = {
    "move": Hint("Drag {unit} to move. The lit squares are its reach. Dropped on an enemy, it stops in contact."),
    "roll": Hint("The attack is ready, with its odds above. Press Roll, or Type my dice to use real ones.", "Roll"),
    "end": Hint("When {unit} is done, press End turn. The next unit is selected for you.", "End turn"),
    "undo": Hint("Try anything. Every step can be undone, and the battle is saved as you play.", "Undo"),
    "overrule": Hint("You have the last word. Right-click any unit to edit, damage, hide or remove it."),
    "players": Hint("This opens a window for your players, which shows none of your secrets.", "Players' window"),
    "help": Hint("Help lists every key, and Find reaches any command.", "Help"),
}
TIPS = ("undo", "overrule", "players", "help")  # each lasts for one turn


class Hints(Feature):
    def __init__(self, context: BattleContext, autopilot: Autopilot, timeline: Timeline, projector: Projector) -> None:
        super().__init__(context)
        self._autopilot, self._timeline, self._projector = autopilot, timeline, projector
        self._learnt: set[str] = set()
        with suppress(OSError):
            self._learnt = set(user_folder(FILE).read_text("utf-8-sig", "replace").split())
        self._shown = ""
        self._before = self.session.battle
        self._moved = self._rolled = False  # in this turn

    def changed(self, step: Step | None) -> None:
        before, self._before = self._before, self.session.battle
        if step is None:
            self._moved = self._rolled = False
            if self._shown == "undo":
                self._learn("undo")
        elif not (computers_turn(before) or self._autopilot.until_player or before.deploying):
            ended = isinstance(step.action, EndTurn)
            moved = isinstance(step.action, Move)
            rolled = not (ended or moved) and any(line.rolls for line in step.lines)
            self._moved, self._rolled = (self._moved or moved) and not ended, (self._rolled or rolled) and not ended
            done = {"move": moved, "roll": rolled, "end": ended} | {tip: ended and tip == self._shown for tip in TIPS}
            self._learn(*(name for name, learnt in done.items() if learnt))

    def draw_overlay(self, ui: Ui, field: Box) -> None:
        if self._projector.output:
            self._learn("players")
        if self._learnt >= HINTS.keys() or not self._is_quiet():
            return
        buttons = {spot.label: spot.box for spot in ui.frame.hotspots if spot.label and spot.click}
        fitting = (name for name in self._timely() if name not in self._learnt)
        self._shown = next((name for name in fitting if HINTS[name].button in ("", *buttons)), "")
        if hint := HINTS.get(self._shown):
            words = hint.words.format(unit=self.session.battle.units[self.selection.id or ""].name)
            self._draw_card(ui, field, words, buttons.get(hint.button))

    def _is_quiet(self) -> bool:
        """It is a person's turn, and they are in the middle of nothing else."""
        battle = self.session.battle
        own_turn = battle.turn == self.selection.id and battle.acting is not None and not computers_turn(battle)
        busy = battle.deploying or battle.outcome or self.modes.current.hint or self._autopilot.until_player
        return own_turn and not busy and self.context.in_front() and not self._timeline.shown

    def _timely(self) -> Iterator[str]:
        if not (plan := self.selection.plan):
            return
        if not (self._moved or self._rolled) and any(square != plan.unit.at for square in plan.reach):
            yield "move"
        if plan.offer in plan.attacks and not self._rolled:
            yield "roll"
        yield "end"
        yield from TIPS

    def _draw_card(self, ui: Ui, field: Box, words: str, target: Rect | None) -> None:
        """Clicks pass through all but its buttons, so it never keeps a unit from being dragged."""
        room = field.padded(ARROW + 3)
        if not target or target.right <= field.left:
            room.cut_top(NOTE_HEIGHT)
        box = Box(0, 0, WIDTH, ui.paragraph_height(words, WIDTH - 28) + 56)
        box = box.move_to(center=target.center).clamp(room) if target else box.move_to(topleft=room.topleft)
        ui.bordered(box, FACE, theme.GOLD, 10, 1.5)
        if target:
            _draw_arrow(ui, box, target)
        page = box.padded(14, 11)
        ui.paragraph(page, words, gap=8)
        button(ui, page.cut_right(70), "Got it", partial(self._learn, self._shown), size=13)
        button(ui, page.cut_left(112), "No more hints", partial(self._learn, *HINTS), "quiet", size=13)

    def _learn(self, *names: str) -> None:
        if new := set(names) - self._learnt:
            self._learnt |= new
            with suppress(BadInput):  # then they come again next time, which does no harm
                write_atomically(user_folder(FILE), "\n".join(sorted(self._learnt)).encode())


def _draw_arrow(ui: Ui, card: Rect, target: Rect) -> None:
    """On the edge of the card that faces the target."""
    across = max(card.left - target.right, target.left - card.right)
    down = max(card.top - target.bottom, target.top - card.bottom)
    x, y = Rect(target.center, (0, 0)).clamp(card.inflate(-36, -36)).topleft
    if across > down:
        x, way = (card.left, -ARROW) if target.x < card.x else (card.right, ARROW)
        corners = (x, y - ARROW), (x + way, y), (x, y + ARROW)
    else:
        y, way = (card.top, -ARROW) if target.y < card.y else (card.bottom, ARROW)
        corners = (x - ARROW, y), (x, y + way), (x + ARROW, y)
    pygame.draw.polygon(ui.surface, theme.GOLD, [(ui.px(x), ui.px(y)) for x, y in corners])
