"""Log lines and animation cues: what an action produces besides the new battle."""

from typing import Literal

from msgspec import Struct

from rules.base.dice import Roll
from rules.field.squares import Square


class LogLine(Struct, frozen=True, omit_defaults=True):
    text: str  # "Ilsabet strikes Ashen Horde"
    note: str = ""  # "8 successes against Defense 3"
    details: tuple[str, ...] = ()  # the arithmetic, shown when the line is opened
    rolls: tuple[Roll, ...] = ()
    about: tuple[str, ...] = ()  # the id of every unit that it names
    public: str = ""  # all that the players may read of it, with nobody's secret numbers; often nothing
    secret: bool = False  # it is about a unit that the players could not see at the time
    round: int = 0
    yards: int = 0  # a length that its note states, which a screen may show in metres


class Cue(Struct, frozen=True, omit_defaults=True):
    """`move` has a path; `strike` and `shoot` have a target; `harm` and `word` have text to float up.

    `spell` has an area. `title` has no unit, and its text is a public title, with any note on a second line.
    """

    kind: Literal["move", "strike", "shoot", "harm", "word", "spell", "title"]
    unit: str
    target: str = ""
    path: tuple[Square, ...] = ()
    text: str = ""
    seen_path: tuple[Square, ...] = ()  # shown to the players in place of a path that bends round the unseen
    square: Square | None = None  # of the work that is struck or shot at, in place of a target
    area: tuple[Square, ...] = ()
    harmful: bool = False  # a spell that scorches its area
