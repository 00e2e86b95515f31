"""How this table's screen is set up. It belongs to the room rather than to a battle, so it is kept apart."""

from math import hypot
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from game.files.folders import user_folder
from game.files.source import write_atomically
from game.render.camera import Size
from game.render.effects.keystone import SQUARE, Corners, pulled
from game.render.effects.motion import AnimationAmount
from rules.base.errors import BadInput

DIAGONALS = 5, 400  # inches
SQUARES = 0.2, 12


class Setup(Struct, frozen=True):
    display: Annotated[int, Meta(ge=0)] | None = None  # None is whichever the Storyteller is not using
    turns: Annotated[int, Meta(ge=0, le=3)] = 0  # clockwise
    high_contrast: bool = msgspec.field(default=False, name="stark")
    overhead: bool = False
    corners: Corners = SQUARE
    diagonal: Annotated[float, Meta(ge=DIAGONALS[0], le=DIAGONALS[1])] | None = None
    square: Annotated[float, Meta(ge=SQUARES[0], le=SQUARES[1])] = 1
    true_scale: bool = False
    metric: bool = False
    animation: AnimationAmount = "full"  # in both windows

    def pixels_a_square(self, screen: Size) -> float | None:
        """None unless it is at true scale. The diagonal holds whatever resolution the screen is given."""
        if not (self.true_scale and self.diagonal):
            return None
        return min(hypot(*screen) / self.diagonal * self.square, *screen)


def _file() -> Path:
    return user_folder("projector.json")


def load_setup() -> Setup:
    """The usual set-up, if none has been saved or it cannot be read."""
    try:
        setup = msgspec.json.decode(_file().read_text("utf-8-sig"), type=Setup)
    except (OSError, ValueError, msgspec.MsgspecError):
        return Setup()
    corners = SQUARE
    for number, corner in enumerate(setup.corners):
        corners = pulled(corners, number, corner)
    return replace(setup, corners=corners)


def save_setup(setup: Setup) -> None:
    try:
        write_atomically(_file(), msgspec.json.encode(setup))
    except BadInput as error:
        raise error.within("The projector's set-up cannot be remembered") from None
