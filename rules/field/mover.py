"""What the ground is like for one mover: where its centre may go, and what each step there costs."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Literal

from msgspec import Struct

from rules.base.cached import cached_property
from rules.field.bitboards import Board, Frame, board_of_all, fitting_centres
from rules.field.field import Field, per_field
from rules.field.formation import ALONE, Formation
from rules.field.squares import Bounds, Footprint, Square
from rules.field.travel import Access, access_to

# Behind fortifications one side finds every square difficult, and the other none.
Footing = Literal["terrain", "easy", "hard"]

FEW = 48  # footprints
_STEPS_BACK = ((-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1), (1, -1), (-1, 1))


class Mover:
    """`blocking` footprints bar its way. `crowds` only slow it, as groups do an individual.

    With no `access` it goes on foot, and no gate or ladder serves it.
    """

    def __init__(
        self,
        field: Field,
        formation: Formation,
        blocking: Sequence[Footprint] = (),
        crowds: Sequence[Footprint] = (),
        footing: Footing = "terrain",
        access: Access | None = None,
    ) -> None:
        self.field = field
        self.formation = formation
        self.blocking = blocking
        self.crowds = crowds
        self.footing = footing
        self.access = access or access_to(field)

    @cached_property
    def _held(self) -> set[Square]:
        return set(chain.from_iterable(self.blocking))

    def free(self, square: Square) -> bool:
        return square not in self._held and self.access.passable(square)

    def footprint(self, centre: Square, came_from: Footprint = ()) -> Footprint:
        return self.access.squeeze(self.formation, centre, self.free, came_from)

    def footprint_after(self, path: Sequence[Square], footprint: Footprint) -> Footprint:
        """Where it stands after following a path from `path[0]`, where it had this footprint."""
        squeezed = []
        for centre in reversed(path[1:]):
            ranks = self.formation.at(centre)
            if self.access.plain and self._held.isdisjoint(ranks) and all(map(self.access.passable, ranks)):
                footprint = ranks  # in full formation, nothing depends on the steps before
                break
            squeezed.append(centre)
        for centre in reversed(squeezed):
            footprint = self.footprint(centre, footprint)
        return footprint

    def step_costs(self, box: Bounds, margin: float) -> "StepCosts":
        """The cost of stepping to every centre within a margin of this box."""
        return self.step_costs_in(self.frame(box, margin))

    def step_costs_in(self, frame: Frame) -> "StepCosts":
        return StepCosts.of(frame, self.access, self.formation, self.footing, *self.obstacles_in(frame))

    def step_costs_with(self, frame: Frame, held: Board = 0, crowded: Board = 0) -> "StepCosts":
        """With these obstacles in place of its own. It is remembered, so the frame must not be vast."""
        return _remembered_costs(self.field, frame, self.access, self.formation, self.footing, held, crowded)

    def obstacles_in(self, frame: Frame) -> tuple[Board, Board]:
        """The squares that are held, and those that are crowded."""
        held = board_of_all(frame, _touching(frame, self.blocking)) if self.blocking else 0
        return held, board_of_all(frame, _touching(frame, self.crowds)) if self.crowds else 0

    def frame(self, box: Bounds, margin: float) -> Frame:
        spread = max(self.formation.width, self.formation.height) // 2
        return Frame.around(self.field, box, int(margin) + spread + 1)


@per_field(32)
def _remembered_costs(
    field: Field, frame: Frame, access: Access, formation: Formation, footing: Footing, held: Board, crowded: Board
) -> "StepCosts":
    return StepCosts.of(frame, access, formation, footing, held, crowded)


def _touching(frame: Frame, footprints: Sequence[Footprint]) -> Sequence[Footprint]:
    """Of many footprints, those that may lie in the frame. None is wider or taller than it has squares."""
    if len(footprints) <= FEW:
        return footprints
    left, top, right, bottom = frame.left, frame.top, frame.left + frame.width, frame.top + frame.height
    return [
        each
        for each in footprints
        if each and top - (span := len(each)) < each[0][1] < bottom + span and left - span < each[0][0] < right + span
    ]


class StepCosts(Struct, frozen=True, cache_hash=True):
    """Boards of the centres that are `free`, and of those among them that are `easy` to step to.

    Costs are counted in halves here, so that they are whole: 2 straight and 3 diagonal, or 4 and 6.
    """

    frame: Frame
    free: Board
    easy: Board
    levels: tuple[Board, ...]

    @staticmethod
    def of(
        frame: Frame, access: Access, formation: Formation, footing: Footing, held: Board = 0, crowded: Board = 0
    ) -> "StepCosts":
        passable, normal, levels = access.ground(frame)
        clear, easy = ~(held | crowded), 0
        if footing != "hard":
            firm = (normal if footing == "terrain" else passable) & clear
            for level in levels or (firm,):
                easy |= fitting_centres(firm & level, formation, frame.stride)
            easy |= access.road_centres(frame, formation if footing == "terrain" else ALONE) & clear
        return StepCosts(frame, passable & ~held, easy, levels)

    def confined_to(self, board: Board) -> "StepCosts":
        return StepCosts(self.frame, self.free & board, self.easy & board, self.levels)

    def _steps(self, front: Board) -> tuple[Board, Board]:
        """One straight and one diagonal step on. A diagonal needs a free square on one side of it."""
        stride, free = self.frame.stride, self.free
        if not self.levels:
            sideways, upright = (front << 1 | front >> 1) & free, (front << stride | front >> stride) & free
            return sideways | upright, sideways << stride | sideways >> stride | upright << 1 | upright >> 1
        straight = diagonal = 0
        for level in self.levels:
            if part := front & level:
                sideways, upright = (
                    (part << 1 | part >> 1) & free & level,
                    (part << stride | part >> stride) & free & level,
                )
                straight |= sideways | upright
                diagonal |= (sideways << stride | sideways >> stride | upright << 1 | upright >> 1) & level
        return straight, diagonal

    def neighbours(self, board: Board) -> Board:
        straight, diagonal = self._steps(board)
        return (straight | diagonal) & self.free

    def fronts(self, start: Board) -> Iterator[Board]:
        """The centres whose cheapest way from the start costs 0 halves, then 1, 2 and so on."""
        easy, unseen, steps = self.easy, self.free & ~start, self._steps
        front, in1, in2, in3, in4, in5, in6 = start, 0, 0, 0, 0, 0, 0
        while front or in1 or in2 or in3 or in4 or in5:
            yield front
            if front:
                straight, diagonal = steps(front)
                in2, in3, in4, in6 = in2 | straight & easy, in3 | diagonal & easy, in4 | straight, diagonal
            front, in1, in2, in3, in4, in5, in6 = in1 & unseen, in2, in3, in4, in5, in6, 0
            unseen ^= front

    def extended_rings(self, rings: list[Board], start: Board, most: float) -> list[Board]:
        """Rings hold the centres within 0 halves of a goal, then 1 and so on.

        These are extended until they hold the start, or reach `most` halves.
        """
        easy, hard, free, stride = self.easy, self.free & ~self.easy, self.free, self.frame.stride
        ring, rings, most = rings[-1], [0] * 6 + rings, most + 6
        while not ring & start and len(rings) <= most and ring != rings[-7]:
            straight, diagonal = rings[-2] & easy | rings[-4] & hard, rings[-3] & easy | rings[-6] & hard
            if self.levels:
                ring |= (self._steps(straight)[0] | self._steps(diagonal)[1]) & free
            else:  # the same steps, taken together
                sideways = straight | (diagonal << stride | diagonal >> stride) & free
                upright = straight | (diagonal << 1 | diagonal >> 1) & free
                ring |= (sideways << 1 | sideways >> 1 | upright << stride | upright >> stride) & free
            rings.append(ring)
        return rings[6:]

    def step_back(self, index: int, halves: int, costs: Callable[[int, int], bool]) -> tuple[int, int]:
        """The centre before this one on a cheapest way, and the cost there. `costs` confirms a centre's cost.

        Straight steps are put last, so that on open ground no remainder of a Move is ever lost. But a
        neighbour of the start is always one step away.
        """
        stride, free = self.frame.stride, self.free
        straight, diagonal = (2, 3) if self.easy >> index & 1 else (4, 6)
        for dx, rows in _STEPS_BACK[::-1] if halves == diagonal else _STEPS_BACK:
            dy = rows * stride
            before, cost = index + dx + dy, halves - (diagonal if dx and dy else straight)
            if before >= 0 and cost >= 0 and costs(before, cost):
                if self.levels:
                    if self.neighbours(1 << before) >> index & 1:
                        return before, cost
                    continue
                if not (dx and dy) or any(side >= 0 and free >> side & 1 for side in (index + dx, index + dy)):
                    return before, cost
        raise AssertionError("every centre that was reached has one before it")
