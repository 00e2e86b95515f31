"""`wartable map`: generating, importing, checking and printing maps."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rules.base.errors import BadInput
from rules.base.words import counted
from tools.cli.arguments import (
    PATH,
    check_output,
    file_argument,
    force_option,
    json_option,
    out_option,
    whole_numbers,
)
from tools.cli.output import print_json, progress
from tools.cli.terminal import print_message, print_result

if TYPE_CHECKING:
    from game.mapmaking.grid_finder import Grid
    from game.mapmaking.importing import MapPicture

app = click.Group("map", help="Generate, import, check and print maps.")


@app.command()
@click.argument("out", type=PATH, metavar="OUT.tmx", help="The map to write.")
@click.option("--kind", default="plains", help="plains, river, forest, hill-fort, pass, coast, town, castle or blank.")
@click.option(
    "--with",
    "features",
    multiple=True,
    metavar="A,B",
    help="Any of river, coast, forest, hills, marsh, village and ruins.",
)
@click.option("--size", default="36x24", metavar="WxH", help="In squares of 20 yards.")
@click.option("--seed", default=0, help="The same seed always gives the same map.")
@click.option("--look", default="temperate", help="temperate, desert or snow.")
@force_option
def new(out: Path, kind: str, features: tuple[str, ...], size: str, seed: int, look: str, force: bool) -> None:
    """Generate a map, with its art beside it."""
    from game.mapmaking.generate import new_map

    check_output(out, ".tmx", force=force)
    width, height = _numbers(size, 2, "--size is a width and a height in squares, such as 36x24")
    with _keeping_earlier(out):
        new_map(out, kind, (width, height), seed, look, filter(str.strip, ",".join(features).split(",")))
    print_message(f"Wrote {out}")


@app.command("import")
@click.argument("picture", type=PATH, help="A PNG, JPEG, WebP, AVIF or PDF, or a Universal VTT file.")
@out_option(required=True, metavar="OUT.tmx", help="The map to write.")
@click.option("--yards", type=float, help="How many yards across the picture is.")
@click.option("--between", metavar="X,Y,X,Y", help="Make --yards the distance between these two pixels.")
@click.option("--cell-yards", type=float, help="Instead, how many yards one cell of its grid is.")
@click.option("--columns", type=float, help="Cells across its grid, if its name does not say.")
@click.option("--grid", metavar="PIXELS", help='The size of a drawn cell, or "auto" to find it. A cell is a square.')
@click.option("--offset", metavar="X,Y", help="The pixel at the top left corner of the first square.")
@click.option("--page", default=1, help="Of a PDF.")
@force_option
def import_(
    picture: Path,
    out: Path,
    yards: float | None,
    between: str | None,
    cell_yards: float | None,
    columns: float | None,
    grid: str | None,
    offset: str | None,
    page: int,
    force: bool,
) -> None:
    """Make a map of a picture, a PDF or a Universal VTT file."""
    from game.files.distances import length
    from game.mapmaking.importing import import_picture, open_picture
    from rules.field.squares import YARDS

    check_output(out, ".tmx", force=force)
    opened, corner = open_picture(picture, page), (0.0, 0.0)
    if grid is not None and yards is None and between is None and columns is None:
        drawn = _grid(opened, grid)
        yards = opened.yards_by_grid(YARDS if cell_yards is None else cell_yards, opened.size[0] / drawn.cell)
        corner = drawn.offset
    elif yards is not None and cell_yards is None and columns is None and grid is None:
        if between:
            x0, y0, x1, y1 = _numbers(between, 4, "--between is two pixels, such as 120,80,940,80")
            yards = opened.yards_by_distance((x0, y0), (x1, y1), yards)
    elif cell_yards is not None and yards is None and between is None and grid is None:
        yards = opened.yards_by_grid(cell_yards, columns)
    else:
        raise BadInput(f"{picture}: give its scale in one way, with --yards, --cell-yards or --grid.")
    if offset is not None:
        x, y = _decimals(offset, 2, "--offset is a pixel, such as 12,7.5")
        corner = x, y
    with _keeping_earlier(out), progress("Importing") as report:
        import_picture(opened, out, yards, report, corner)
    print_message(f"Wrote {out}, {length(yards)} across")


@app.command()
@file_argument
@json_option
def check(file: str, as_json: bool) -> None:
    """List what is wrong with a map or a scenario. Exits 1 if anything is."""
    from game.mapmaking.check import check_file

    problems = check_file(Path(file))
    if as_json:
        print_json({"problems": problems})
    else:
        for line in [str(problem) for problem in problems] or ["Nothing is wrong."]:
            print_result(f"{file}: {line}")
    sys.exit(1 if problems else 0)


@app.command("print")
@file_argument
@out_option(required=True, metavar="OUT.pdf", help="The PDF to write.")
@click.option("--paper", default="a4", help="a5 to a0, letter, legal or tabloid.")
@click.option("--fit", is_flag=True, help="Only the whole map, on one page, as a handout.")
@click.option("--inches", default=1.0, help="The printed size of a square.")
@click.option("--grid/--no-grid", default=True, help="Rule the squares.")
@click.option("--storyteller", is_flag=True, help="Print secret layers, unseen units and notes too.")
@force_option
def print_(
    file: str, out: Path, paper: str, fit: bool, inches: float, grid: bool, storyteller: bool, force: bool
) -> None:
    """Write a PDF of the map at true scale, with a key, cut-out units and a roster."""
    from game.mapmaking.printing import PrintOptions, print_map
    from game.session.opening import open_battle

    check_output(out, ".pdf", force=force)
    opened = open_battle(file)
    for warning in opened.map.warnings:
        print_message(f"{file}: {warning}")
    with progress("Printing") as report:
        pages = print_map(opened.map, opened.battle, out, PrintOptions(paper, inches, grid, storyteller, fit), report)
    print_message(
        f"Wrote {out}, on one page." if fit else f"Wrote {out}, {counted(pages, 'page')}. Print it at actual size."
    )


def _grid(picture: "MapPicture", typed: str) -> "Grid":
    from game.mapmaking.grid_finder import Grid

    if typed.strip().lower() != "auto":
        (cell,) = _decimals(typed, 1, advice := '--grid is a number of pixels, such as 70 or 48.5, or "auto"')
        if cell <= 0:
            raise BadInput(f'{advice}, not "{typed}".')
        return Grid(cell)
    if not (found := picture.drawn_grid(picture.decoded())):
        raise BadInput(f"{picture.path}: no grid was found on it. Give --grid the size of a cell in pixels.")
    print_message(f"Found --grid {found.cell:g} --offset {found.offset[0]:g},{found.offset[1]:g}")
    return found


def _decimals(typed: str, wanted: int, advice: str) -> list[float]:
    numbers = re.split(r"\s*,\s*|\s+", typed.strip())
    if len(numbers) != wanted or not all(re.fullmatch(r"[-+]?(\d{1,9}\.?\d*|\.\d+)", number) for number in numbers):
        raise BadInput(f'{advice}, not "{typed}".')
    return [float(number) for number in numbers]


def _numbers(typed: str, wanted: int, advice: str) -> list[int]:
    numbers = whole_numbers(typed)
    if len(numbers) != wanted:
        raise BadInput(f'{advice}, not "{typed}".')
    return numbers


@contextmanager
def _keeping_earlier(out: Path) -> Iterator[None]:
    """Keeps a map that is written over under another name, since it may hold hours of painting."""
    from game.files.source import read_file, write_atomically

    if not out.is_file():
        yield
        return
    earlier = read_file(out)
    kept = next(path for n in count(1) if not (path := out.with_stem(f"{out.stem}.earlier-{n}")).exists())
    write_atomically(kept, earlier)
    try:
        yield
    finally:
        if read_file(out) == earlier:
            kept.unlink()
        else:
            print_message(f"The map that was there is now {kept}")
