"""Marks a picture's terrain from a few example squares. Each change to the examples is one edit of the draft."""

from itertools import takewhile
from math import inf
from weakref import WeakKeyDictionary

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from game.mapmaking.paint.draft import MapDraft, MapEdit, Patch
from game.mapmaking.recognition import Recogniser
from game.progress import Progress, silent
from game.render.camera import Point, square_of
from game.tiles.masks import grown
from game.tiles.tileset import PAINT

MOST_TOLERANCE = 20
_TOLERANCE_STEP = 0.05
SINGLE = ("gate", "open gate", "stairs")  # they look like roofs and walls, so only the square that is clicked is marked


class Examples(Struct, frozen=True):
    terrains: dict[Point, str] = {}
    tolerance: int = 4
    proposed: NDArray[np.uint8] | None = None  # the paint that they last put on each tile

    @property
    def complete(self) -> bool:
        """With an example of open ground, each square goes to its closest example, and the tolerance is not needed."""
        return "open" in self.terrains.values()

    def with_dabs(self, points: list[Point], terrain: str) -> dict[Point, str]:
        """A square has one example at most. To dab only that one again, as the same terrain, takes it away."""
        dabs = {square_of(point): point for point in reversed(points)}
        kept = {point: name for point, name in self.terrains.items() if square_of(point) not in dabs}
        replaced = [name for point, name in self.terrains.items() if point not in kept]
        return kept if len(dabs) == 1 and replaced == [terrain] else kept | dict.fromkeys(dabs.values(), terrain)


class ExampleMarker:
    def __init__(self, draft: MapDraft) -> None:
        self.draft = draft
        self._recogniser: Recogniser | None = None
        self._recognised = draft.canvas.paints
        self._by_edit = WeakKeyDictionary[MapEdit, Examples]()

    @property
    def examples(self) -> Examples:
        """As of the latest edit, so that they follow undo and redo. Resizing the map starts them afresh."""
        edits = takewhile(lambda edit: not edit.layout, reversed(self.draft.done))
        return next((self._by_edit[edit] for edit in edits if edit in self._by_edit), Examples())

    def propose(self, examples: Examples, progress: Progress = silent) -> tuple[Examples, Patch]:
        """What was marked in any other way is kept. It does not alter the draft, so any thread may ask."""
        canvas, field = self.draft.canvas, self.draft.map.field
        squares = np.zeros(field.kinds.shape, np.uint8)
        if labels := {point: PAINT[name] for point, name in examples.terrains.items() if name not in SINGLE}:
            if not self._recogniser or self._recognised is not canvas.paints:  # resizing replaces the array
                self._recogniser, self._recognised = Recogniser(self.draft.map, progress), canvas.paints
            tolerance = inf if examples.complete else examples.tolerance * _TOLERANCE_STEP
            squares = self._recogniser.classify(labels, tolerance)
        for point, name in examples.terrains.items():
            squares[square_of(point)[::-1]] = PAINT[name]
        squares[squares == PAINT["open"]] = 0
        progress(1, "Marking the terrain")
        before = 0 if examples.proposed is None else examples.proposed
        free = (canvas.paints == before) & ((canvas.paints > 0) | (self.draft.under_tiles(field.kinds) == 0))
        proposed = self.draft.under_tiles(squares) * free
        part, altered = canvas.part(canvas.box), free & (canvas.paints != proposed)
        part.paints[altered] = proposed[altered]
        part.retile(part.box, grown(grown(altered)))
        return replace(examples, proposed=proposed), Patch.between(canvas, part, part.box)

    def apply(self, proposal: tuple[Examples, Patch]) -> None:
        with self.draft.edit():
            self.draft.apply(proposal[1])
            self._by_edit[self.draft.version] = proposal[0]
