"""Drawings, labels, changes to the terrain and what a template does, as actions."""

from collections.abc import Sequence
from typing import Annotated, Any

from rules import moves
from rules.action import Action
from rules.errors import BadInput, Refusal, suggestion
from rules.field.squares import Square
from rules.field.terrain import TERRAINS
from rules.limits import CHANGED_SQUARES
from rules.markings import Ink, Mark
from rules.names import fold
from rules.overrides import Damage, DamageKey, SupernaturalKey
from rules.resolution import Resolution
from rules.schema import Key, UnitKey
from rules.shapes import Points, Shape, points_of
from rules.unit import Unit
from rules.words import counted

MOST_MARKS = 1000
LONGEST_LABEL = 200

ShapeKey = Annotated[Shape, Key("Template")]


class Draw(Action, frozen=True, kw_only=True, tag="draw"):
    """A line through the points or, with text, a label at the first."""

    points: Points
    text: Annotated[str, Key("Label")] = ""
    ink: Annotated[Ink, Key("Colour")] = "white"
    secret: Annotated[bool, Key("Secret", "Keep it off the players' picture.")] = False

    def resolve(self, r: Resolution) -> None:
        if len(r.battle.marks) >= MOST_MARKS:
            raise Refusal(f"The field holds at most {MOST_MARKS:,} drawings and labels. Rub some out.")
        if len(self.text) > LONGEST_LABEL:
            raise Refusal(f"A label holds at most {LONGEST_LABEL} letters.")
        r.set(marks=(*r.battle.marks, Mark(points_of(self.points), self.text, self.ink, self.secret)))
        r.say(f'Storyteller: writes "{self.text}"' if self.text else "Storyteller: draws on the field")


class Erase(Action, frozen=True, kw_only=True, tag="erase"):
    marks: Annotated[tuple[int, ...], Key("Marks", "From 1, oldest first. Leave out for all.", 1)] = ()

    def resolve(self, r: Resolution) -> None:
        marks = r.battle.marks
        if max(self.marks, default=1) > len(marks):
            raise Refusal("There is no such drawing or label to rub out.")
        kept = [mark for number, mark in enumerate(marks, 1) if self.marks and number not in self.marks]
        r.set(marks=tuple(kept))
        r.say("Storyteller: rubs out drawings")


def check_changed(squares: int) -> None:
    if squares > CHANGED_SQUARES:
        raise Refusal(
            f"A battle can change {CHANGED_SQUARES:,} squares at most. For more, paint the map itself."
        )


class ChangeTerrain(Action, frozen=True, kw_only=True, tag="terrain"):
    """A wall falls, or a bridge burns. Whoever can no longer stand there steps to the nearest room."""

    squares: Annotated[tuple[Square, ...], Key("Squares")]
    terrain: Annotated[str | None, Key("Terrain", "Leave out to restore the map's own.")] = None

    def resolve(self, r: Resolution) -> None:
        base, name, squares = r.battle.base, fold(self.terrain or ""), set(self.squares)
        if name and name not in TERRAINS:
            raise BadInput(f'terrain: "{name[:80]}" is not known.{suggestion(name, TERRAINS)}')
        if outside := next((square for square in self.squares if not base.holds(square)), None):
            raise BadInput(f"squares: {list(outside)} is off the map.")
        changes = {square: old for square, old in r.battle.terrain if square not in squares}
        changes |= {
            square: name for square in self.squares if name and base.terrain(square) != TERRAINS[name]
        }
        if changes == dict(r.battle.terrain):
            raise Refusal("The ground there is like that already.")
        check_changed(len(changes))
        r.set_terrain(tuple(changes.items()))
        count = counted(len(squares), "square")
        r.say(f"Storyteller: turns {count} to {name}" if name else f"Storyteller: restores {count}")
        for unit in sorted(r.battle.on_field(), key=lambda unit: not unit.group):
            if not all(map(r.battle.field.passable, r.now(unit).squares)):
                moves.refit(r, unit, r.now(unit))
                r.say(f"{unit.name} scrambles clear", unit, public=True)


class AreaDamage(Action, frozen=True, kw_only=True, tag="area_damage"):
    shape: ShapeKey
    amount: DamageKey = 1
    supernatural: SupernaturalKey = False

    def resolve(self, r: Resolution) -> None:
        for unit in _caught(r, self.shape):
            if r.now(unit).state != "out":
                Damage(unit=unit.id, amount=self.amount, supernatural=self.supernatural).resolve(r)


class AreaAttack(Action, frozen=True, kw_only=True, tag="area_attack"):
    """A spell or a Charm: the unit's attack, on everyone else under the template."""

    unit: UnitKey
    shape: ShapeKey

    def resolve(self, r: Resolution) -> None:
        unit = r.battle.unit(self.unit)
        if not unit.standing or r.battle.deploying:
            raise Refusal(f"{unit.name} is not in the fight.")
        self.strike(r, unit, _caught(r, self.shape, besides=unit.id))

    def strike(self, r: Resolution, unit: Any, targets: Sequence[Any]) -> None:
        """A rule set whose attack has keys of its own extends the action, and passes them on here."""
        r.system.strike_all(r, unit, targets)


def _caught(r: Resolution, shape: Shape, besides: str = "") -> list[Unit]:
    if not (units := [unit for unit in shape.catches(r.battle) if unit.id != besides]):
        raise Refusal("Nobody is under the template.")
    return units


ACTIONS = (Draw, Erase, ChangeTerrain, AreaDamage, AreaAttack)
