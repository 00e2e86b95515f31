"""Drawing on the field, and erasing."""

from typing import Annotated

from rules.base.errors import Refusal
from rules.base.schema import Key
from rules.engine.resolution import Resolution
from rules.mechanics.shapes import Points, points_of
from rules.model.action import Action
from rules.model.drawings import Drawing, Ink

MOST_DRAWINGS = 1000
LONGEST_LABEL = 200


class Draw(Action, frozen=True, kw_only=True, tag="draw"):
    """A line through the points or, with text, a label at the first."""

    points: Points
    text: Annotated[str, Key("Label")] = ""
    ink: Annotated[Ink, Key("Colour")] = "white"
    secret: Annotated[bool, Key("Secret", "Keep it off the players' picture.")] = False

    def resolve(self, resolution: Resolution) -> None:
        if len(resolution.battle.drawings) >= MOST_DRAWINGS:
            raise Refusal(f"The field holds at most {MOST_DRAWINGS:,} drawings and labels. Rub some out.")
        if len(self.text) > LONGEST_LABEL:
            raise Refusal(f"A label holds at most {LONGEST_LABEL} letters.")
        resolution.set(
            drawings=(*resolution.battle.drawings, Drawing(points_of(self.points), self.text, self.ink, self.secret))
        )
        resolution.say(f'Storyteller: writes "{self.text}"' if self.text else "Storyteller: draws on the field")


class Erase(Action, frozen=True, kw_only=True, tag="erase"):
    marks: Annotated[tuple[int, ...], Key("Marks", "From 1, oldest first. Leave out for all.", 1)] = ()

    def resolve(self, resolution: Resolution) -> None:
        drawings = resolution.battle.drawings
        if max(self.marks, default=1) > len(drawings):
            raise Refusal("There is no such drawing or label to rub out.")
        kept = [drawing for number, drawing in enumerate(drawings, 1) if self.marks and number not in self.marks]
        resolution.set(drawings=tuple(kept))
        resolution.say("Storyteller: rubs out drawings")
