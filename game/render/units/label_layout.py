"""Where labels go.

A label covers no unit, gate or other label, and is nearer to its own unit than to any other. It keeps its place
for as long as that holds. Where there is no room it shrinks to the name, and then goes, the least important first.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from math import hypot
from typing import NamedTuple

from pygame import Rect

from game.render.units.labels import Label, label_size

_FEW = 40  # so few that labels are full size, and more places are tried
_MOST_PARTS = 4
THRONG = 400  # so many that none has a label


class Slot(NamedTuple):
    """A place beside a unit. Each of `x` and `y` is from 0 to 1 along its edge, or beyond that for outside."""

    x: float
    y: float
    gap: int = 0  # in steps of half a label's height
    brief: bool = False
    part: int = 0  # which of the unit's boxes it is beside


class PlacedLabel(NamedTuple):
    label: Label
    slot: Slot
    rect: Rect


_NEAR = [Slot(0.5, -1), Slot(0.5, 2), Slot(-1, 0.5), Slot(2, 0.5)]
_PLANTED = [Slot(0, -1), Slot(1, -1)]  # the banner's pole reaches the troops
_SLID = [Slot(x, y) for y in (-1, 2) for x in (0, 1)] + [Slot(x, y) for x in (-1, 2) for y in (0, 1)]
_CORNERS = [Slot(x, y) for y in (-1, 2) for x in (-1, 2)]
_ROOMY = [slot._replace(gap=gap) for gap in (0, 1) for slot in (*_NEAR, *_SLID, *_CORNERS)]


def label_zoom(zoom: float, units: int) -> float:
    return zoom if units <= _FEW else max(0.9, zoom * 0.8)


def lay_out(
    labels: Sequence[Label],
    extents: Mapping[str, Sequence[Rect]],
    obstacles: Sequence[Rect],
    within: Rect,
    before: Mapping[str, PlacedLabel],
    opened: Sequence[Rect] | None = None,
) -> dict[str, PlacedLabel]:
    """`labels` are the most important first. `extents` has the boxes that each unit fills, in pixels.

    `before` is the last layout. If no unit has moved since, `opened` is the room that it lacked, and only the labels
    near that, or with no room any more, are placed again.
    """
    boxes = [box for parts in extents.values() for box in parts]
    rank = {label.piece.id: number for number, label in enumerate(labels)}
    placed: dict[str, PlacedLabel] = {}
    taken: dict[str, Rect] = {}

    def fits(label: Label, tried: Sequence[Slot]) -> Iterator[PlacedLabel]:
        own = extents[label.piece.id]
        family = [*own, *(box for rider in label.riders for box in extents[rider.id])]
        reach = 3 * sum(label_size(label))  # as far as a label can lie, and then look for a nearer unit
        near = [boxes[number] for number in own[0].unionall(own).inflate(reach, reach).collidelistall(boxes)]
        forms = label, label._replace(brief=True)
        for slot in tried:
            rect = _rect(own[min(slot.part, len(own) - 1)], label_size(sized := forms[slot.brief]), slot)
            if slot.x in (0, 0.5, 1):
                rect.x = rect.clamp(within).x
            clear = within.contains(rect) and rect.collidelist(near) < 0 and rect.collidelist(obstacles) < 0
            if clear and _is_nearest(rect, own, near, family):
                yield PlacedLabel(sized, slot, rect)

    def rivals(place: PlacedLabel) -> list[str]:
        return [id for id, _ in place.rect.collidedictall(taken, True)]

    def put(id: str, place: PlacedLabel) -> None:
        for rival in rivals(place):
            del placed[rival], taken[rival]
        placed[id], taken[id] = place, place.rect.inflate(4, 2)

    def is_settled(label: Label, last: PlacedLabel | None) -> bool:
        if opened is None or (last and not (within.contains(last.rect) and last.rect.collidelist(obstacles) < 0)):
            return False
        own, (width, height) = extents[label.piece.id], label_size(label)
        return own[0].unionall(own).inflate(2 * width + 2 * height, 4 * height).collidelist(opened) < 0

    settled = {label.piece.id for label in labels if is_settled(label, before.get(label.piece.id))}
    for label in labels:
        if last := before.get(id := label.piece.id):
            for place in [last] if id in settled else fits(label, [last.slot]):
                if not rivals(place):
                    put(id, place)
    for label in labels:
        kept = placed.get(id := label.piece.id)
        if (kept and not kept.slot.brief) or (id in settled and kept is before.get(id)):
            continue
        taken.pop(id, None)
        best, crowded = kept, None
        tried = _slots(len(labels) <= _FEW, label.piece.group, min(len(extents[id]), _MOST_PARTS), not kept)
        for place in fits(label, tried):
            if not (in_the_way := rivals(place)):
                best = place
                break
            if not crowded and all(rank[rival] > rank[id] for rival in in_the_way):
                crowded = place
        if best := best or crowded:
            put(id, best)
    return placed


@cache
def _slots(roomy: bool, group: bool, parts: int, or_brief: bool) -> list[Slot]:
    """In the order of preference."""
    slots = [slot._replace(part=part) for slot in (_ROOMY if roomy else _NEAR) for part in range(parts)]
    return [*(_PLANTED if group else ()), *slots, *(slot._replace(brief=True) for slot in slots if or_brief)]


def _rect(box: Rect, size: tuple[int, int], slot: Slot) -> Rect:
    return Rect(_offset(box.size, size, slot), size).move(box.topleft)


@lru_cache(maxsize=4096)  # in a crowd, many are alike
def _offset(box: tuple[int, int], size: tuple[int, int], slot: Slot) -> tuple[int, int]:
    gap = 1 + slot.gap * size[1] // 2

    def along(length: int, extent: int, share: float) -> int:
        if share < 0:
            return -extent - gap
        return length + gap if share > 1 else round((length - extent) * share)

    return along(box[0], size[0], slot.x), along(box[1], size[1], slot.y)


def _is_nearest(rect: Rect, own: Sequence[Rect], boxes: list[Rect], family: list[Rect]) -> bool:
    """Both from its edge and from its middle. Only those outside its `family` count against it."""
    for start, margin in ((rect, 0), (Rect(rect.center, (0, 0)), 1)):
        least = min([_gap(start, part) for part in own]) + margin
        for number in start.inflate(2 * least + 2, 2 * least + 2).collidelistall(boxes):
            if boxes[number] not in family and _gap(start, boxes[number]) < least:
                return False
    return True


def _gap(a: Rect, b: Rect) -> float:
    return hypot(max(0, a.left - b.right, b.left - a.right), max(0, a.top - b.bottom, b.top - a.bottom))
