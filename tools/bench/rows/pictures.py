"""Importing a large picture and printing a large map. Each is long work, so it must keep reporting."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from game.files.battlemap import open_map
from game.mapmaking.generate import new_map
from game.mapmaking.importing import import_picture, open_picture
from game.mapmaking.printing import PrintOptions, page_count, print_map
from game.progress import Progress
from game.ui.screens.maps.import_screen import ImportScreen
from game.ui.screens.maps.paint_screen import PaintScreen
from tools.bench.input_script import InputScript
from tools.bench.row import STALL, Row
from tools.bench.seeded_map import write_photograph
from tools.cli.main import tune_interpreter

PATIENCE = 10_000  # milliseconds for the whole job
LONGEST_SILENCE = 500  # between two reports, which is also how long cancelling may take


def measure(seed: int) -> Iterator[Row]:
    tune_interpreter()
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        large = write_photograph(folder / "large.jpg", (1000, 750), (8000, 6000), seed)
        yield from _reported(
            "import 8,000 pixels",
            lambda report: import_picture(open_picture(large), folder / "large.tmx", 1900, report),
        )
        small = write_photograph(folder / "small.jpg", (300, 200), (1500, 1000), seed)
        for name, path, columns in ("1,500 pixels", small, 30), ("8,000 pixels", large, 180):
            for doing, worst in _in_the_window(path, columns).items():
                yield Row(f"{name}, worst frame {doing}", worst, STALL)
        new_map(folder / "river.tmx", "river", (70, 52), seed)
        battle_map = open_map(folder / "river.tmx")
        yield from _reported(
            f"print {page_count(battle_map, PrintOptions())} pages",
            lambda report: print_map(battle_map, None, folder / "river.pdf", progress=report),
        )


def _in_the_window(path: Path, columns: int) -> dict[str, float]:
    script = InputScript.at_start_screen()
    app = script.app

    def click(label: str) -> None:
        script.frame()
        script.drag([next(app.ui.pixels(spot.box).center for spot in app.ui.frame.hotspots if spot.label == label)])

    script.doing = "opening"
    script.frame(lambda: app.routes.open(path))
    script.doing = "setting the grid"
    screen = app.screen
    assert isinstance(screen, ImportScreen)
    click("Grid")
    script.frame(lambda: screen.entries["Columns"].set(str(columns)))
    script.drag([(600, 500), (603, 502), (605, 504)])
    click("More left")
    for steps in (5, 5, -5, -5):
        script.wheel(steps)
    script.doing = "importing"
    click("Import and mark terrain")
    painting = app.screen
    assert isinstance(painting, PaintScreen)
    script.doing = "matching terrain"
    for number, terrain in enumerate(("Forest", "Water", "Open", "Road", "Wall")):
        click(terrain)
        script.drag([(400 + 150 * number, 300 + 90 * number)])
    script.press("Ctrl+Z", "Ctrl+Y")
    assert len(painting.draft.done) == 5, "the clicks no longer do what is timed"
    script.doing = "printing"
    out = path.with_suffix(".pdf")
    script.frame(
        lambda: app.start_job(
            "Printing", lambda job: print_map(painting.draft.map, None, out, progress=job.progress), lambda _: None
        )
    )
    app.close()
    return script.slowest


def _reported(name: str, work: Callable[[Progress], object]) -> Iterator[Row]:
    moments = [perf_counter()]
    work(lambda share, doing: moments.append(perf_counter()))
    moments.append(perf_counter())
    yield Row(name, (moments[-1] - moments[0]) * 1000, PATIENCE)
    yield Row(f"{name}, longest silence", max(b - a for a, b in pairwise(moments)) * 1000, LONGEST_SILENCE)
