"""All that a page knows, and all that it may send. The script only lays these out, and reports what was tapped."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from rules.base.errors import Refusal
from rules.field.squares import Square

ControlValue = int | str | None
ButtonStyle = Literal["plain", "primary", "quiet", "menu"]
FieldPoint = tuple[Annotated[float, Meta(ge=-1e4, le=1e4)], Annotated[float, Meta(ge=-1e4, le=1e4)]]


class Button(Struct, omit_defaults=True, tag="button"):
    label: str
    id: str = ""  # none if it is greyed
    style: ButtonStyle = "plain"
    note: str = ""
    on: bool = False
    colour: str = ""


class Number(Struct, tag="number"):
    """A stepper."""

    label: str
    id: str
    value: int
    lowest: int
    highest: int


class TextInput(Struct, tag="text"):
    label: str
    id: str
    value: str


class Pad(Struct):
    """A number is picked, and then sent with a button that has this label."""

    label: str
    id: str
    value: int | None
    lowest: int
    highest: int


Control = Button | Number | TextInput


class Panel(Struct, omit_defaults=True):
    title: str = ""
    notes: list[str] = []
    row: list[Button] = []
    lines: list[Control] = []
    pad: Pad | None = None
    footer: list[Button] = []
    waiting: bool = False


class MeterRow(Struct):
    label: str
    id: str
    value: int
    full: int
    words: str


class UnitSheet(Struct):
    name: str
    colour: str
    subtitle: str
    stats: list[tuple[str, str]]
    meters: list[MeterRow]
    choices: list[tuple[str, list[Button]]]
    conditions: list[str]
    more: list[tuple[str, str]]


class Token(Struct):
    """A unit on the field, in the order of the turns."""

    name: str
    colour: str
    at: Square
    number: int | None
    acting: bool
    acted: bool


class LogEntry(Struct):
    text: str
    rolls: list[tuple[str, int]]


class Page(Struct, omit_defaults=True, kw_only=True):
    role: Literal["lobby", "seat", "watch"]
    version: str = ""  # a press counts only on the page that it was made on
    banner: str = ""
    urgent: bool = False
    clock: str = ""
    units: list[Token] = []
    log: list[LogEntry] = []
    sheets: list[UnitSheet] = []
    panel: Panel | None = None
    picture: str = ""  # it changes whenever the picture does
    size: tuple[int, int] | None = None  # of the field
    focus: Square | None = None
    pings: list[tuple[int, float, float]] = []  # a serial number and a place
    note: tuple[int, str] | None = None


class PageMessage(Struct, tag_field="do", forbid_unknown_fields=True):
    pass


class Press(PageMessage, tag="press"):
    version: str
    id: str
    value: int | Annotated[str, Meta(max_length=80)] | None = None


class Tap(PageMessage, tag="tap"):
    at: FieldPoint


class Ping(PageMessage, tag="ping"):
    at: FieldPoint


class Measure(PageMessage, tag="measure"):
    points: Annotated[list[FieldPoint], Meta(max_length=2)]


AnyMessage = Press | Tap | Ping | Measure


class Handlers:
    """What each control of one page does. A phone can do nothing that is not among them."""

    def __init__(self, prefix: str) -> None:
        self.prefix = prefix
        self.by_id: dict[str, Callable[[ControlValue], object]] = {}

    def add(self, handler: Callable[[ControlValue], object]) -> str:
        id = f"{self.prefix}{len(self.by_id)}"
        self.by_id[id] = handler
        return id

    def button(self, label: str, run: Callable[[], object] | None, style: ButtonStyle = "plain", **more: Any) -> Button:
        return Button(label, self.add(lambda _: run()) if run else "", style, **more)

    def number(self, run: Callable[[int], object], lowest: int, highest: int) -> str:
        def checked(value: ControlValue) -> None:
            if not isinstance(value, int) or not lowest <= value <= highest:
                raise Refusal(f"Give a number from {lowest} to {highest}.")
            run(value)

        return self.add(checked)
