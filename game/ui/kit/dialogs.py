"""Dialogs and menus: screens that stand over another."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from game.files.kinds import WouldReplace
from game.render import theme
from game.ui.kit.box import Box
from game.ui.kit.entry import Entry
from game.ui.kit.screen import Host, Screen, opens
from game.ui.kit.ui import Handler, Hotspot, Ui
from game.ui.kit.widgets import RADIUS, ROW, Scroll, Style, button, button_width, entry, row, scrolling
from rules.base.errors import WartableError

T = TypeVar("T")


class Command(Struct, frozen=True):
    """Something to do, as a button or a line of a menu. With no `run` it is greyed."""

    label: str
    run: Handler | None
    key: str = ""
    tip: str = ""
    icon: str = ""
    style: Style = "plain"
    on: bool = False  # ticked in a menu, lit as a button

    def draw(self, ui: Ui, box: Box, size: int = theme.BODY) -> None:
        style = "chosen" if self.on else self.style
        button(ui, box, self.label, self.run, style, key=self.key, tip=self.tip, icon=self.icon, size=size)

    def width(self, ui: Ui, size: int = theme.BODY) -> int:
        return button_width(ui, self.label, self.key, self.icon, size)


def switch(label: str, key: str, owner: object, name: str, tip: str = "") -> Command:
    """Turns an attribute of the owner on and off."""
    on = getattr(owner, name)
    return Command(label, partial(setattr, owner, name, not on), key, tip, on=on)


class Dialog(Screen):
    """Give it a `heading`, a `body` and `buttons`. It is as tall as its body, and scrolls if it must."""

    opaque = False
    heading = ""
    width = 460
    dims = True  # what is behind it
    height = 0  # of a body that lays itself out in a fixed box, rather than cutting rows from an endless page

    def __init__(self, app: Host) -> None:
        super().__init__(app)
        self.problem = ""
        self.scroll = Scroll()

    def body(self, ui: Ui, page: Box) -> None:
        raise NotImplementedError

    def buttons(self) -> Sequence[Command]:
        """From left to right."""
        return [Command("Close", self.close, "Enter")]

    def cancel(self) -> None:
        self.close()

    def confirm(self, label: str, work: Handler | None) -> list[Command]:
        """Cancel, and a button that does the work."""
        run = partial(self.attempt, work) if work else None
        return [Command("Cancel", self.cancel), Command(label, run, "Enter", style="primary")]

    def attempt(self, work: Handler) -> None:
        """Closes if the work goes through. If it is refused, stays open and says why."""
        try:
            work()
        except WartableError as error:
            self.problem = str(error)
        else:
            self.close()

    def save_or_ask(self, question: str, save: Callable[[bool], str], force: bool = False) -> None:
        """Saves to the library, and stays open. `save` gets whether it may replace a namesake, and gives the name."""
        try:
            name = save(force)
        except WouldReplace as error:
            ask_first(self.app, question, str(error), "Replace", partial(self.save_or_ask, question, save, True))
        except WartableError as error:
            self.problem = str(error)
        else:
            self.problem = ""
            self.app.toast(f"{name} is now in the library.")

    def place(self, window: Box, width: int, height: int) -> Box:
        return window.centred(width, height)

    def draw(self, ui: Ui) -> None:
        if self.dims:
            ui.dim()
        ui.hotspot(Hotspot(ui.window))
        width = min(self.width, ui.window.w - 24)
        problem = min(100, ui.paragraph_height(self.problem, width - 48))
        height = (self.height or self.scroll.height) + 136 + (problem + 8 if problem else 0)
        box = self.place(ui.window, width, min(height, ui.window.h - 24))
        ui.panel(box, radius=12)
        page = box.padded(24, 18)
        top = page.cut_top(34, 14)
        button(ui, top.cut_right(ROW).move(8, 0), "Dismiss", self.cancel, "quiet", key="Esc", icon="close")
        ui.text(top, self.heading, 22, weight="title")
        footer = page.cut_bottom(36, 16)
        if problem:
            with ui.clipped(note := page.cut_bottom(problem, 8)):
                ui.paragraph(note, self.problem, colour=theme.DANGER)
        if self.height:
            self.body(ui, page)
        else:
            with scrolling(ui, page, self.scroll) as endless:
                self.body(ui, endless)
        for command in reversed(self.buttons()):
            command.draw(ui, footer.cut_right(max(88, command.width(ui)), 8))


class Message(Dialog):
    """Some words, and perhaps a choice. Any button closes it."""

    def __init__(self, app: Host, heading: str, words: str, choices: Sequence[Command] = ()) -> None:
        super().__init__(app)
        self.heading, self.words, self.choices = heading, words, choices
        self.width = 540

    def body(self, ui: Ui, page: Box) -> None:
        ui.paragraph(page, self.words, 15)

    def buttons(self) -> Sequence[Command]:
        return [closing(self, choice) for choice in self.choices] or super().buttons()


def ask_first(app: Host, heading: str, words: str, label: str, run: Handler) -> None:
    """Before something that cannot be undone. It has no key, so that a hasty Enter does no harm."""
    app.push(Message(app, heading, words, [Command("Cancel", lambda: None), Command(label, run, style="danger")]))


class TextDialog(Dialog):
    """Asks for one line. `done` may raise BadInput to ask again."""

    def __init__(self, app: Host, heading: str, question: str, done: Callable[[str], object], value: str = "") -> None:
        super().__init__(app)
        self.heading, self.question, self.done = heading, question, done
        self.answer = Entry(value)
        app.focus(self.answer)

    def body(self, ui: Ui, page: Box) -> None:
        ui.paragraph(page, self.question, colour=theme.MUTED, gap=8)
        entry(ui, page.cut_top(36), self.question, self.answer)

    def buttons(self) -> Sequence[Command]:
        return self.confirm("OK", lambda: self.done(self.answer.value.strip()))


class Menu(Screen):
    """Opens beneath a box. None among its commands is a dividing line."""

    opaque = False

    def __init__(self, app: Host, commands: Sequence[Command | None], under: Box | None = None) -> None:
        super().__init__(app)
        self.commands = [command and closing(self, command) for command in commands]
        self.under = under.copy() if under else Box(app.ui.pointer, (0, 0))
        self.scroll = Scroll()

    def draw(self, ui: Ui) -> None:
        ui.hotspot(Hotspot(ui.window, click=self.close))
        ui.bind("Esc", self.close)
        widest = max((ui.width(c.label) + ui.width(c.key, theme.SMALL) for c in self.commands if c), default=0)
        height = min(sum(28 if command else 9 for command in self.commands) + 12, ui.window.h - 12)
        box = Box(self.under.x, self.under.bottom + 4, max(min(widest + 76, 460), self.under.w), height)
        if box.bottom > ui.window.bottom and self.under.y > height:
            box.bottom = self.under.y - 4
        box.clamp_ip(ui.window.padded(6))
        ui.fill(box.inflate(6, 6), theme.BACKDROP, 11)
        ui.panel(box, theme.CARD, 8)
        with scrolling(ui, box.padded(6), self.scroll) as page:
            for command in self.commands:
                if command:
                    self._line(ui, page.cut_top(28), command)
                else:
                    ui.fill(page.cut_top(9).padded(6, 4), theme.CONTROL)

    def _line(self, ui: Ui, box: Box, command: Command) -> None:
        line = row(ui, box, command.label, command.run, tip=command.tip)
        mark = line.cut_left(16, 8)
        if command.on or command.icon:
            ui.icon(mark, "check" if command.on else command.icon, theme.GOLD if command.on else theme.MUTED)
        ui.text_at_right(line, command.key, theme.SMALL, theme.MUTED, gap=0)
        ui.text(line, command.label, colour=theme.INK if command.run else theme.FAINT)
        ui.bind(command.key, command.run)


def divided(groups: Iterable[Sequence[Command | None]]) -> list[Command | None]:
    """For a menu, with a dividing line between each group and the next. Empty ones are left out."""
    lines: list[Command | None] = []
    for group in groups:
        lines += [None, *group] if lines and group else group
    return lines


def closing(screen: Screen, command: Command) -> Command:
    """The same command, but it closes the screen first."""

    def run() -> None:
        screen.close()
        if command.run:
            command.run()

    return replace(command, run=run) if command.run else command


def one_of(options: Mapping[str, T], chosen: T | None, change: Callable[[T], object]) -> list[Command]:
    """Menu lines for labels and their values, with the chosen value ticked."""
    return [Command(label, partial(change, value), on=value == chosen) for label, value in options.items()]


def dropdown(
    app: Host, box: Box, label: str, options: Mapping[str, T], chosen: T, change: Callable[[T], object]
) -> None:
    """Shows the chosen option, and opens a menu of them all. `label` is not drawn."""
    shown = next((name for name, value in options.items() if value == chosen), "")
    menu_box(app.ui, box, label, shown, opens(Menu, app, one_of(options, chosen, change), box))


def menu_box(ui: Ui, box: Box, label: str, shown: str, click: Handler) -> None:
    ui.fill(box, theme.LINE if ui.hovered(box) else theme.CONTROL, RADIUS)
    inner = box.padded(10, 0)
    ui.icon(inner.cut_right(14, 4), "down", theme.MUTED, 14)
    ui.text(inner, shown)
    ui.hotspot(Hotspot(box, label, click))
