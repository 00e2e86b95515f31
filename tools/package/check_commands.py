"""The built app's command line. Between them, these commands load every rule set, font and library."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pypdfium2
from PIL import Image

from game.files.shipped import shipped
from rules.systems import NAMES
from tools.cli import __version__
from tools.package.installed import Installed, fetch

NAME = "Zoë Жук 龍 حرب שלום ไทย"


def check_commands(app: Installed) -> None:
    assert app.run("--version").split() == ["wartable", __version__]
    for system in NAMES:
        scenario = next(each.path.stem for each in shipped() if each.system == system)
        app.run("simulate", scenario, "-n", 4, "--jobs", 2, "--report", f"{system}.html")
        assert "<svg" in (app.folder / f"{system}.html").read_text("utf-8")
    app.passed("a playtest and its report, in every rule set")

    app.run("map", "new", "river.tmx", "--kind", "river")
    unit = f'name = "{NAME}"\nside = "A"\nsize = 2\nat = [5, 5]'
    (app.folder / "names.toml").write_text(f'map = "river.tmx"\n[[unit]]\n{unit}\n', "utf-8")
    assert NAME in app.run("status", "names.toml")
    app.run("render", "names.toml", "-o", "field.png")
    assert len(Image.open(app.folder / "field.png").convert("RGB").getcolors(1 << 24) or ()) > 1000
    app.passed("a new map, and a name in six scripts")

    app.run("map", "print", "names.toml", "--fit", "-o", "handout.pdf")
    assert len(pypdfium2.PdfDocument(app.folder / "handout.pdf")) == 1
    app.run("map", "import", "handout.pdf", "--yards", 200, "-o", "handout.tmx")
    app.run("render", "handout.tmx", "-o", "handout.png")
    app.passed("printing, and importing a PDF")

    with serving(app, saved_battle(app, "served")) as links:
        check_page(links["watch"])
    app.passed("serving the phones")


def saved_battle(app: Installed, name: str, scenario: str = "ford", **action: str) -> Path:
    (actions := app.folder / "turn.jsonl").write_text(json.dumps(action or {"do": "end_turn"}), "utf-8")
    app.run("run", scenario, actions, "-o", path := app.folder / f"{name}.battle")
    return path


@contextmanager
def serving(app: Installed, battle: Path) -> Iterator[Any]:
    """Gives its links."""
    with app.running("wartable-cli", "serve", battle, "--port", 0, "--json") as server:
        assert server.stdout
        yield json.loads(server.stdout.readline())


def check_page(url: str) -> None:
    assert b"page.js" in fetch(url)
    assert all(fetch(f"{url}/{file}") for file in ("page.js", "page.css", "title.ttf"))
    assert json.loads(fetch(f"{url}/view.json"))["units"]
    assert fetch(f"{url}/picture.jpg").startswith(b"\xff\xd8")
