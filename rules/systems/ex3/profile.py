"""One unit standing for all that fight alike, so that their numbers are worked out only once."""

from typing import Any, Generic, TypeVar

U = TypeVar("U")

MOST = 4096


class Profile(Generic[U]):
    """Unlike a unit, it is quick to use as the key of a cache."""

    __slots__ = ("unit",)

    def __init__(self, unit: U) -> None:
        self.unit = unit


_profiles: dict[tuple[object, ...], Profile[Any]] = {}


def shared_profile(unit: U, traits: tuple[object, ...]) -> Profile[U]:
    """That of the first unit with those traits."""
    if (profile := _profiles.get(traits)) is None:
        if len(_profiles) >= MOST:
            _profiles.clear()
        profile = _profiles[traits] = Profile(unit)
    return profile
