"""The light, the weather and the fires, with the table of what each light and weather does."""

from typing import Annotated, Literal

from msgspec import Struct

from rules.base.cached import cached_property
from rules.base.schema import Key
from rules.field.squares import Square
from rules.field.visibility import FARTHEST

Light = Literal["day", "dusk", "night"]
Weather = Literal["clear", "rain", "mist", "snow"]
RadiusKey = Annotated[float, Key("Radius", "Of its light, in squares.", 0.5, 30)]


class SkyEffect(Struct, frozen=True):
    sight: Annotated[int, Key("Sight", "How many squares anyone sees.", 2, FARTHEST)] = FARTHEST
    shots: Annotated[int, Key("Dice on shots", "", -20, 0)] = 0
    move: Annotated[int, Key("Move, in percent", "Of those on the ground.", 10, 100)] = 100


class SkyTable(Struct, frozen=True):
    dusk: Annotated[SkyEffect, Key("Dusk")] = SkyEffect(12, -1)
    night: Annotated[SkyEffect, Key("Night")] = SkyEffect(4, -2)
    rain: Annotated[SkyEffect, Key("Rain")] = SkyEffect(16, -2)
    mist: Annotated[SkyEffect, Key("Mist")] = SkyEffect(5, -1)
    snow: Annotated[SkyEffect, Key("Snow")] = SkyEffect(10, -1, 75)


class Fire(Struct, frozen=True):
    at: Annotated[Square, Key("Square")]
    radius: RadiusKey = 2.5


class LightSource(Struct, frozen=True):
    """It lights the squares whose centres are within `radius` of the centre of `at`."""

    kind: Literal["fire", "torches", "anima"]
    at: Square
    radius: float
    unit: str = ""  # the id of its bearer


NO_EFFECT = SkyEffect()


class Sky(Struct, frozen=True, omit_defaults=True, dict=True):
    light: Light = "day"
    weather: Weather = "clear"
    table: SkyTable = SkyTable()
    fires: tuple[Fire, ...] = ()

    @cached_property
    def is_clear_day(self) -> bool:
        return self.light == "day" and self.weather == "clear"

    @property
    def of_light(self) -> SkyEffect:
        return NO_EFFECT if self.light == "day" else getattr(self.table, self.light)

    @property
    def of_weather(self) -> SkyEffect:
        return NO_EFFECT if self.weather == "clear" else getattr(self.table, self.weather)

    def sight(self, lit: bool = False) -> int:
        """How far off anything is seen. Only the weather hides what is lit."""
        return self.of_weather.sight if lit else min(self.of_light.sight, self.of_weather.sight)

    @property
    def description(self) -> str:
        """Such as "Night, rain". Empty on a clear day."""
        return ", ".join(word for word in (self.light, self.weather) if word not in ("day", "clear")).capitalize()
