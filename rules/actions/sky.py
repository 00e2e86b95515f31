"""Changing the light and the weather, and lighting fires."""

from typing import Annotated, Any

from msgspec.structs import replace

from rules.base.errors import BadInput, Refusal, error_context
from rules.base.names import fold_key
from rules.base.schema import Key, build, keys_of, parse_inline
from rules.engine.resolution import Resolution
from rules.field.squares import Square, written
from rules.mechanics.fog import update_fog
from rules.model.action import Action
from rules.model.fog import Area
from rules.model.sky import Fire, Light, RadiusKey, SkyTable, Weather

MOST_FIRES = 500
_NEWS = {
    "day": "Day breaks",
    "dusk": "It is twilight",
    "night": "Night falls",
    "clear": "The weather clears",
    "rain": "It begins to rain",
    "mist": "A mist comes down",
    "snow": "It begins to snow",
}


class SetSky(Action, frozen=True, kw_only=True, tag="sky"):
    """What is left out stays as it is."""

    light: Annotated[Light | None, Key("Light")] = None
    weather: Annotated[Weather | None, Key("Weather")] = None
    effects: Annotated[dict[str, Any] | None, Key("Effects", "Rows of the table of light and weather.")] = None

    def resolve(self, resolution: Resolution) -> None:
        old = resolution.battle.sky
        with error_context("effects"):
            table = _overridden(old.table, self.effects or {})
        new = replace(old, light=self.light or old.light, weather=self.weather or old.weather, table=table)
        before = resolution.battle
        resolution.set(sky=new)
        if (unit := before.acting) and unit.move_left > 0:  # it was given its Move as its turn began
            gain = before.system.speed(resolution.battle, unit) - before.system.speed(before, unit)
            resolution.update(unit, move_left=max(0, unit.move_left + gain))
        if new.sight() < old.sight() and resolution.battle.round <= 1:
            update_fog(resolution, explored=Area())  # it is still being set up: they never did see so far
        changes = [_NEWS[now] for was, now in ((old.light, new.light), (old.weather, new.weather)) if was != now]
        for news in changes:
            resolution.say(news, public=not resolution.battle.deploying)
        if not changes:
            resolution.say("Storyteller: sets the light and weather", note=new.description or "A clear day")


def _overridden(table: SkyTable, rows: dict[str, Any]) -> SkyTable:
    """A row keeps the numbers that are left out of it."""
    old = keys_of(table)

    def whole(name: str, row: object) -> object:
        row = parse_inline(row)
        if not isinstance(row, dict):
            return row
        return old.get(fold_key(name), {}) | {fold_key(key): value for key, value in row.items()}

    return build(SkyTable, old | {fold_key(name): whole(name, row) for name, row in rows.items()})


class SetFire(Action, frozen=True, kw_only=True, tag="fire"):
    """A campfire, a beacon or a burning house. It gives light, and does no harm."""

    at: Annotated[Square, Key("Square")]
    radius: RadiusKey = 2.5
    lit: Annotated[bool, Key("Lit", "Otherwise it is put out.")] = True

    def resolve(self, resolution: Resolution) -> None:
        sky = resolution.battle.sky
        if not resolution.battle.field.holds(self.at):
            raise BadInput(f"at: {written(self.at)} is off the map.")
        others = tuple(fire for fire in sky.fires if fire.at != self.at)
        if not self.lit and others == sky.fires:
            raise Refusal(f"There is no fire at {written(self.at)}.")
        if self.lit and len(others) >= MOST_FIRES:
            raise Refusal(f"A battle holds at most {MOST_FIRES} fires.")
        resolution.set(sky=replace(sky, fires=(*others, Fire(self.at, self.radius)) if self.lit else others))
        resolution.say(f"Storyteller: {'lights a' if self.lit else 'puts out the'} fire at {written(self.at)}")
