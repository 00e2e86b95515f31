"""Writing an HTML page that needs nothing else: no scripts, and every picture inside it."""

from base64 import b64encode
from collections.abc import Callable, Mapping
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from game.files.folders import ASSETS
from game.files.source import write_atomically
from game.render.theme import Colour

Filters = Mapping[str, Callable[..., str]]


def write_page(path: Path, template: str, filters: Filters, **values: object) -> None:
    jinja = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    jinja.filters |= filters
    write_atomically(path, jinja.from_string((ASSETS / template).read_text("utf-8")).render(values).encode())


def data_url(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{b64encode(data).decode()}"


def css_colour(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)
