"""Seeded dice. A throw depends only on the seed, the unit's stream, and how many throws that stream has made."""

from functools import cache
from hashlib import shake_128

from msgspec import Struct

from rules.base import limits
from rules.base.cached import cached_property
from rules.base.errors import Refusal


class Die(Struct, frozen=True, cache_hash=True, dict=True):
    name: str
    worth: tuple[int, ...]  # of each face, from face 1
    reroll: tuple[int, ...] = ()  # faces that are rerolled until none is left
    reroll_failures: bool = False  # once
    tricks: str = ""  # how it differs from a plain die, in words

    @property
    def chances(self) -> list[float]:
        """Of ending on each face."""
        each = [0 if face in self.reroll else 1 / (len(self.worth) - len(self.reroll)) for face in self.faces]
        if not self.reroll_failures:
            return each
        failing = sum(chance for chance, worth in zip(each, self.worth, strict=True) if not worth)
        return [chance * (failing + bool(worth)) for chance, worth in zip(each, self.worth, strict=True)]

    @property
    def faces(self) -> range:
        return range(1, len(self.worth) + 1)

    def result(self, faces: bytes) -> int:
        return sum(map(self._by_face.__getitem__, faces))

    @cached_property
    def _by_face(self) -> list[int]:
        return [0, *self.worth]

    @cached_property
    def mean(self) -> float:
        return sum(chance * worth for chance, worth in zip(self.chances, self.worth, strict=True))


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
    def is_fate(self) -> bool:
        """Its dice show plus, blank and minus, rather than numbers."""
        return self.die == FATE.name

    @property
    def is_damage(self) -> bool:
        return self.label.lower().startswith("damage")

    @property
    def botched(self) -> bool:
        return not self.is_fate and self.result == 0 and 1 in self.faces


@cache
def _faces(sides: int, rerolled: tuple[int, ...] = ()) -> tuple[bytes, bytes]:
    """Each byte's face, and the bytes to throw away so that all faces are equally likely."""
    faces = bytes(byte % sides + 1 for byte in range(256))
    return faces, bytes(byte for byte in range(256) if byte >= 256 - 256 % sides or faces[byte] in rerolled)


def throw(seed: int, stream: str, index: int, dice: int, die: Die = D10) -> bytes:
    """The faces of the stream's `index`th throw, each numbered from 1."""
    source = shake_128(f"{seed} {index} {stream}".encode(errors="replace"))
    needed = 2 * dice if die.reroll_failures else dice
    length = needed + 16
    while len(faces := source.digest(length).translate(*_faces(len(die.worth), die.reroll))) < needed:
        length *= 2
    if die.reroll_failures:
        return bytes(face if die.worth[face - 1] else faces[dice + n] for n, face in enumerate(faces[:dice]))
    return faces[:dice]


def tiebreak(seed: int, *names: object) -> float:
    """A repeatable number from 0 to 1 for breaking ties. It does not depend on the order of units in a file."""
    return int.from_bytes(shake_128(repr((seed, names)).encode()).digest(6)) / 2**48


def check_pool(name: str, dice: int) -> None:
    if dice > limits.DICE:
        raise Refusal(f"{name} would roll {dice:,} dice. The limit is {limits.DICE} in a pool.")
