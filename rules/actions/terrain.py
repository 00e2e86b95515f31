"""Changing the terrain in mid-battle."""

from collections.abc import Sequence
from typing import Annotated

from rules.base.errors import BadInput, Refusal, suggestion
from rules.base.limits import CHANGED_SQUARES
from rules.base.names import fold
from rules.base.schema import Key
from rules.base.words import counted
from rules.engine.resolution import Resolution
from rules.field.field import Field
from rules.field.squares import Square
from rules.field.terrain import TERRAINS
from rules.mechanics import gates, moving, works
from rules.mechanics.positions import is_stranded
from rules.model.action import Action


def check_changed(squares: int) -> None:
    if squares > CHANGED_SQUARES:
        raise Refusal(f"A battle can change {CHANGED_SQUARES:,} squares at most. For more, paint the map itself.")


class ChangeTerrain(Action, frozen=True, kw_only=True, tag="terrain"):
    """Changes some squares' terrain. A unit that can no longer stand there moves to the nearest free place."""

    squares: Annotated[tuple[Square, ...], Key("Squares")]
    terrain: Annotated[str | None, Key("Terrain", "Leave out to restore the map's own.")] = None

    def check(self, base: Field) -> None:
        if (name := fold(self.terrain or "")) and name not in TERRAINS:
            raise BadInput(f'terrain: "{name[:80]}" is not known.{suggestion(name, TERRAINS)}')
        if outside := next((square for square in self.squares if not base.holds(square)), None):
            raise BadInput(f"squares: {list(outside)} is off the map.")

    def resolve(self, resolution: Resolution) -> None:
        self.check(resolution.battle.base)
        name, count = fold(self.terrain or ""), counted(len(set(self.squares)), "square")
        text = f"Storyteller: turns {count} to {name}" if name else f"Storyteller: restores {count}"
        if not change_terrain(resolution, self.squares, name, text):
            raise Refusal("The ground there is like that already.")


def change_terrain(resolution: Resolution, squares: Sequence[Square], name: str, text: str) -> bool:
    """Logs `text` and returns True, unless nothing changes. With no `name`, it restores the map's own terrain."""
    base, chosen = resolution.battle.base, set(squares)
    changes = {square: old for square, old in resolution.battle.terrain if square not in chosen}
    changes |= {square: name for square in squares if name and base.terrain(square) != TERRAINS[name]}
    damaged = any(not chosen.isdisjoint(each.squares) for each in resolution.battle.works.damage)
    if changes == dict(resolution.battle.terrain) and not damaged:
        return False
    check_changed(len(changes))
    resolution.set_terrain(tuple(changes.items()))
    works.clear_damage(resolution, squares)
    gates.settle_owners(resolution)
    resolution.say(text)
    for unit in sorted(resolution.battle.on_field(), key=lambda unit: not unit.group):
        if is_stranded(resolution.battle, resolution.now(unit)):
            moving.refit(resolution, unit, resolution.now(unit))
            resolution.say(f"{unit.name} scrambles clear", unit, public=True)
    return True
