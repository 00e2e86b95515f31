"""What the Storyteller lays over the field: fog, drawings and labels."""

from typing import Literal

from msgspec import Struct


class Fog(Struct, frozen=True):
    mode: Literal["off", "painted", "sight"] = "off"


class Mark(Struct, frozen=True):
    points: tuple[tuple[float, float], ...]
    text: str = ""
