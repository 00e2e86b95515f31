"""Where a group's upright figures stand: in ranks or as a mob, thinned by losses, wavering or scattered."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import cycle
from math import ceil
from random import Random
from typing import NamedTuple

from game.render.regions import has
from game.render.theme import mix, side_colour
from game.render.units.appearance import Appearance
from game.render.units.sprites import KINDS, POSES, VARIANTS, Pose, Sprite, figure, figure_bounds

Cell = tuple[int, int, int]  # a square counted from the group's top left, and its neighbours

_SLACK = (0.42, 0.07, 0)  # how far a figure strays from its place, by `ranks`
_STAGGER = 0.2  # between one rank and the next, short of perfect ranks
_SCATTER = {"routing": 0.5, "fleeing": 0.95}
_INSET = 0.08  # squares, inside the outline
_STEPS: tuple[Pose, Pose] = "step_left", "step_right"
_SHIP, _PASSENGER = 0.78, 0.36  # a soldier's height in squares, for a ship's figure and on its deck
_DECK = 0.25
_random = Random(0)
_NOISE = [(_random.uniform(-1, 1), _random.uniform(-1, 1), _random.randrange(12)) for _ in range(251)]


class Soldier(NamedTuple):
    y: float  # of its feet, in squares
    x: float
    kind: str
    pose: Pose
    west: bool
    lift: float = 0  # above the ground, in squares: a passenger stands on a deck


@lru_cache(maxsize=1024)
def grid(kind: str, files: int, crowding: int) -> tuple[int, int, float]:
    """The columns and rows of figures in a square, and a soldier's height in squares."""
    if kind == "ship":
        return 1, 1, _SHIP
    traits = KINDS[kind]
    count = max(min(files, 2), files + (crowding / 2 if crowding > 0 else crowding * files / 5))
    columns, rows = (max(1, int(count / room + 0.5)) for room in (traits.across, traits.down))
    abreast = max(1, int(files / traits.across + 0.5)) * traits.across  # in soldiers, at normal spacing
    if traits.across <= 2:
        abreast = min(abreast, 1.05 * files)  # riders may overlap, to stay as large as those on foot
    return columns, rows, min(0.9, 1.34 / abreast, 1.5 / files * traits.across**0.3)


def overhang(appearance: Appearance, scale: float) -> tuple[int, int, int]:
    """The pixels by which standing figures pass the footprint: at each side, above and below."""
    if appearance.style.mode != "upright":
        return 0, 0, 0
    columns, rows, height = grid(appearance.figure, appearance.style.files, appearance.crowding)
    bounds, slack = figure_bounds(appearance.figure), _slack(appearance)
    across = bounds.right * height - max(_INSET, (0.5 - slack - _STAGGER / 2) / columns)
    above = -bounds.top * height - max(2 * _INSET, (0.72 - slack) / rows * (1 - 2 * _INSET))
    return (
        max(0, ceil(across * scale)),
        max(0, ceil(above * scale)),
        max(0, ceil((bounds.bottom * height - _INSET) * scale)),
    )


def load_figures(kind: str, ragged: bool) -> None:
    """Those that are seen at rest. Some of a `ragged` group stand in mid-step."""
    for variant in VARIANTS.get(kind, (kind,)):
        for pose in POSES[: 3 if ragged else 1]:
            figure_bounds(variant, pose)


def stands(file: int, rank: int, appearance: Appearance) -> bool:
    """Whether losses have spared this place. The two irrational steps spread the gaps evenly."""
    return (0.7549 * file + 0.5698 * rank) % 1 < appearance.strength


def soldiers(cells: Iterable[Cell], appearance: Appearance) -> list[Soldier]:
    """From back to front. As `appearance.strength` falls, the rest keep their places."""
    if appearance.figure == "ship":
        return _ships(cells, appearance)
    columns, rows, _ = grid(appearance.figure, appearance.style.files, appearance.crowding)
    slack, kinds = _slack(appearance), VARIANTS.get(appearance.figure, (appearance.figure,))
    placed: list[Soldier] = []
    ahead = appearance.facing
    for x, y, code in cells:
        west, east, north, south = (_INSET * (not has(code, way)) for way in ((-1, 0), (1, 0), (0, -1), (0, 1)))
        exposed = not has(code, ahead)
        for row in range(rows):
            for column in range(columns):
                file, rank = x * columns + column, y * rows + row
                if placed and not stands(file, rank, appearance):
                    continue
                dx, dy, pick = _NOISE[(file * 37 + rank * 101) % len(_NOISE)]
                stagger = _STAGGER * (rank % 2 - 0.5) * (appearance.ranks == 1)
                across, down = (column + 0.5 + stagger + slack * dx) / columns, (row + 0.72 + slack * dy) / rows
                across, down = west + across * (1 - west - east), north + down * (1 - north - south)
                across = min(max(across, west or -1), 1 - east if east else 2)
                down = min(max(down, 2 * north or -1), 1 - south if south else 2)
                in_front = exposed and not (0 <= column + ahead[0] < columns and 0 <= row + ahead[1] < rows)
                pose = _pose(appearance, pick, in_front)
                turned = appearance.state == "routing" and pick % 3 == 0
                placed.append(Soldier(y + down, x + across, kinds[pick % len(kinds)], pose, appearance.west != turned))
    return sorted(placed)


def _ships(cells: Iterable[Cell], appearance: Appearance) -> list[Soldier]:
    """One for every two squares each way, with its passengers along its deck."""
    placed: list[Soldier] = []
    for column, row, code in cells:
        if (column % 2 and has(code, (-1, 0))) or (row % 2 and has(code, (0, -1))):
            continue
        east = has(code, (1, 0))
        x, y = column + 0.5 + 0.5 * east, row + 0.88 + 0.5 * has(code, (int(east), 1))
        placed.append(Soldier(y, x, "ship", appearance.pose, appearance.west))
        for place, kind in zip(range(5), cycle(appearance.aboard), strict=False):
            placed.append(Soldier(y + 0.001, x + 0.24 * (place - 2), kind, "stand", appearance.west, _DECK))
    return sorted(placed)


def soldier_sprites(placed: Iterable[Soldier], appearance: Appearance, scale: float) -> list[Sprite]:
    """In pixels from the group's top left."""
    colour = side_colour(appearance.heraldry)
    colour = colour if appearance.state == "fighting" else mix(colour, (190, 180, 170), 0.35)
    height, sprites = round(grid(appearance.figure, appearance.style.files, appearance.crowding)[2] * scale), []
    for y, x, kind, pose, west, lift in placed:
        tall = round(_PASSENGER * scale / KINDS[kind].down) if lift else height
        picture, (dx, dy) = figure(kind, colour, tall, pose, west)
        sprites.append((picture, (round(x * scale) + dx, round((y - lift) * scale) + dy)))
    return sprites


def _slack(appearance: Appearance) -> float:
    return _SCATTER.get(appearance.state, _SLACK[min(appearance.ranks, 2)]) / KINDS[appearance.figure].down


def _pose(appearance: Appearance, pick: int, in_front: bool) -> Pose:
    """Only the front rank strikes, though all shoot, and only drilled troops keep step."""
    if appearance.pose == "strike" and not in_front and KINDS[appearance.figure].arm not in ("bow", "engine"):
        return "stand"
    if appearance.pose in _STEPS and not appearance.ranks:
        return _STEPS[(pick + _STEPS.index(appearance.pose)) % 2]
    if appearance.pose == "stand" and (appearance.state == "fleeing" or (not appearance.ranks and pick % 4 == 1)):
        return _STEPS[pick // 4 % 2]
    return appearance.pose
