"""Seeded dice. A throw depends only on the seed, the unit's stream, and how many throws that stream has made."""

from functools import cache
from hashlib import shake_128

from msgspec import Struct

from rules.base import limits
from rules.base.errors import Refusal


class Die(Struct, frozen=True, cache_hash=True):
    name: str
    worth: tuple[int, ...]  # of each face, from face 1


D10 = Die("d10", (0, 0, 0, 0, 0, 0, 1, 1, 1, 2))
D10_SINGLE = Die("d10", (0, 0, 0, 0, 0, 0, 1, 1, 1, 1))
FATE = Die("fate", (-1, 0, 1))


class Roll(Struct, frozen=True):
    """A roll in the log. One that was typed in has no `faces`; one that a player made has no `dice` either."""

    unit: str
    label: str
    dice: int
    result: int
    faces: tuple[int, ...] = ()
    worths: tuple[int, ...] = ()  # of those faces
    die: str = "d10"
    pool: str = ""  # the arithmetic behind the number of dice
    added: int = 0  # successes from stunts and Charms, which `result` includes

    @property
    def botched(self) -> bool:
        return self.die == "d10" and self.result == 0 and 1 in self.faces


@cache
def _faces(sides: int) -> tuple[bytes, bytes]:
    """Each byte's face, and the bytes to throw away so that all faces are equally likely."""
    return bytes(byte % sides + 1 for byte in range(256)), bytes(range(256 - 256 % sides, 256))


def throw(seed: int, stream: str, index: int, dice: int, die: Die = D10) -> bytes:
    """The faces of the stream's `index`th throw, each numbered from 1."""
    source = shake_128(f"{seed} {index} {stream}".encode(errors="replace"))
    length = dice + 16
    while len(faces := source.digest(length).translate(*_faces(len(die.worth)))) < dice:
        length *= 2
    return faces[:dice]


def tiebreak(seed: int, *names: object) -> float:
    """A repeatable number from 0 to 1 for breaking ties. It does not depend on the order of units in a file."""
    return int.from_bytes(shake_128(repr((seed, names)).encode()).digest(6)) / 2**48


def check_pool(name: str, dice: int) -> None:
    if dice > limits.DICE:
        raise Refusal(f"{name} would roll {dice:,} dice. The limit is {limits.DICE} in a pool.")
