"""The units on paper: footprints to cut out, and the Storyteller's roster."""

from collections import defaultdict
from collections.abc import Iterator

from game.files.distances import stat_text
from game.mapmaking.printing.layout import MARGIN
from game.mapmaking.printing.paper import GREY, WHITE, Line, Paper, measure, wrap
from game.progress import Progress
from game.render.theme import Colour, ink_on, mix, side_colour
from game.tiles.masks import edges_of
from rules.field.squares import Square
from rules.mechanics.positions import formation_of
from rules.model.battle import Battle
from rules.model.sheet import Meter
from rules.model.sides import Heraldry
from rules.model.unit import Unit

_GAP = 10  # between cut-outs
_BOX = 8  # a meter's tick box
_MOST_BOXES = 30
_MOST_PARTS = 12  # a footprint that needs more pages than this is left to the roster


def print_cut_outs(
    paper: Paper, battle: Battle, colours: dict[str, Heraldry], square: float, progress: Progress
) -> None:
    """In rows, tallest first. A footprint too large for a page comes in parts."""
    heading = "Units to cut out", "At the scale of the map, each in full formation."
    x, y, tallest = MARGIN, paper.new_page(*heading), 0.0
    most = int((paper.width - 2 * MARGIN) // square), int((paper.height - MARGIN - y) // square)
    cut_outs = [
        (unit, *part) for unit in (*battle.on_field(), *battle.reinforcements) for part in _parts(battle, unit, most)
    ]
    for unit, squares, part in sorted(cut_outs, key=lambda cut_out: -_extent(cut_out[1])[1]):
        width, height = (side * square for side in _extent(squares))
        if x + width > paper.width - MARGIN + 0.01:
            x, y, tallest = MARGIN, y + tallest + _GAP, 0
        if y + height > paper.height - MARGIN + 0.01:
            progress(0, "Units to cut out")
            x, y, tallest = MARGIN, paper.new_page(*heading), 0
        size = battle.system.badge(battle, unit).size
        note = " · ".join(filter(None, [unit.side, f"Size {size}" if size else "", part]))
        _cut_out(paper, squares, (x, y), square, side_colour(colours[unit.side]), unit.name, note)
        x, tallest = x + width + _GAP, max(tallest, height)


def _parts(battle: Battle, unit: Unit, most: tuple[int, int]) -> list[tuple[set[Square], str]]:
    squares = formation_of(battle, unit).at((0, 0))
    left, top = min(x for x, _ in squares), min(y for _, y in squares)
    parts: dict[Square, set[Square]] = defaultdict(set)
    for x, y in squares:
        (column, across), (row, down) = divmod(x - left, max(most[0], 1)), divmod(y - top, max(most[1], 1))
        parts[row, column].add((across, down))
    if len(parts) > _MOST_PARTS:
        return []
    return [(part, f"part {n} of {len(parts)}" if len(parts) > 1 else "") for n, part in enumerate(parts.values(), 1)]


def _extent(squares: set[Square]) -> tuple[int, int]:
    return max(x for x, _ in squares) + 1, max(y for _, y in squares) + 1


def _cut_out(
    paper: Paper, squares: set[Square], at: tuple[float, float], side: float, colour: Colour, name: str, note: str
) -> None:
    def lines(area: set[Square]) -> list[Line]:
        return [
            (at[0] + a * side, at[1] + b * side, at[0] + c * side, at[1] + d * side) for a, b, c, d in edges_of(area)
        ]

    for column, row in sorted(squares):
        paper.fill((at[0] + column * side, at[1] + row * side, side, side), mix(colour, WHITE, 0.72))
    paper.lines([line for square in sorted(squares) for line in lines({square})], 0.4, WHITE)
    width, rows = _extent(squares)
    full_rows = sum((width - 1, row) in squares for row in range(rows))
    band = min(13.0, side / 5)
    paper.fill((at[0], at[1], width * side, band), colour)
    middle = at[0] + width * side / 2
    paper.text(note, middle, at[1] + band * 0.73, band * 0.58, "bold", ink_on(colour), 0.5, width * side - 2)
    paper.lines(sorted(lines(squares)), 0.8)
    room = width * side * 0.92, full_rows * side - band
    size, parts = _fitted(name, *room)
    for number, line in enumerate(parts):
        baseline = at[1] + band + room[1] / 2 + (number - len(parts) / 2 + 0.8) * size * 1.15
        paper.text(line, middle, baseline, size, "bold", align=0.5, room=room[0])


def _fitted(name: str, width: float, height: float) -> tuple[float, tuple[str, ...]]:
    """The largest type in which a name fits without a broken word, or failing that as much of it as will."""
    size = min(20.0, height / 2)
    while size > 5 and (
        len(wrap(name, size, width, "bold")) * size * 1.15 > height - 2
        or any(measure(word, size, "bold") > width for word in name.split() if len(word) < 16)
    ):
        size *= 0.9
    return size, wrap(name, size, width, "bold")[: max(1, int(height / size / 1.15))]


def print_roster(paper: Paper, battle: Battle, colours: dict[str, Heraldry], secrets: bool, progress: Progress) -> None:
    which = "every unit, with its notes" if secrets else "the units that the players can see"
    heading = "Roster", f"For the Storyteller: the numbers of {which}."
    y, room = paper.new_page(*heading), paper.width - 2 * MARGIN - 12
    for unit in sorted((*battle.on_field(), *battle.reinforcements), key=lambda unit: colours[unit.side].shape):
        sheet = battle.system.sheet(battle, unit)
        place = f"at [{unit.at[0]}, {unit.at[1]}]" if unit.at else ""
        later = f"arrives in round {unit.arrives}" if unit.arrives else ""
        about = " · ".join(filter(None, [unit.side, sheet.subtitle, place, later, "hidden" if unit.hidden else ""]))
        stats = " · ".join(
            [*(f"{stat.label} {stat_text(stat)}" for stat in (*sheet.stats, *sheet.more)), *sheet.conditions]
        )
        notes = unit.notes if secrets else ""
        names, lines = wrap(unit.name, 11, room, "bold"), list(_wrapped(room, about, stats, notes))[:20]
        height = 14 * len(names) + 11.5 * len(lines) + 13 * len(sheet.meters) + 4
        if y + height > paper.height - MARGIN:
            progress(0, "The roster")
            y = paper.new_page(*heading)
        paper.fill((MARGIN, y, 4, height), side_colour(colours[unit.side]))
        for name in names:
            paper.text(name, MARGIN + 12, (y := y + 14) - 3, 11, "bold")
        for line in lines:
            paper.text(line, MARGIN + 12, (y := y + 11.5) - 2, 8.5)
        for meter in sheet.meters:
            _meter(paper, meter, MARGIN + 12, y := y + 13)
        y += 14


def _wrapped(room: float, *paragraphs: str) -> Iterator[str]:
    for paragraph in filter(None, paragraphs):
        yield from wrap(paragraph, 8.5, room)


def _meter(paper: Paper, meter: Meter, x: float, baseline: float) -> None:
    """With boxes to cross off."""
    label = f"{meter.label} {meter.left} of {meter.full}"
    paper.text(label, x, baseline - 1, 8.5, "bold", room=120)
    for number in range(meter.full if meter.full <= _MOST_BOXES else 0):
        box = x + 124 + number * (_BOX + 2) + number // 5 * 4, baseline - _BOX, _BOX, _BOX
        if number >= meter.left:
            paper.fill(box, GREY)
        paper.frame(box, 0.5)
