"""A playtest as one HTML page that needs nothing else: no scripts, and every picture inside it."""

from base64 import b64encode
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from game.files.battlemap import BattleMap
from game.files.folders import ASSETS
from game.files.source import write_atomically
from game.playtest import heat
from game.playtest.verdict import verdict
from game.render import theme
from rules.base.words import percent
from rules.simulation.stand_ins import describe_stand_ins
from rules.simulation.whatifs import Balance, Trial
from rules.views.view import view_of


def write_report(path: Path, battle_map: BattleMap, trials: Sequence[Trial], balance: Balance | None = None) -> None:
    """The first trial is the main run, and the rest are what-ifs."""
    totals = trials[0].totals
    colours = {side: theme.side_colour(each) for side, each in view_of(totals.start).heraldry.items()}
    pictures = heat.FieldPictures(battle_map, totals.start, [*totals.fighting, *totals.broken])
    jinja = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    jinja.filters |= {
        "inline": _inline,
        "css": lambda colour: "#{:02x}{:02x}{:02x}".format(*colour),
        "percent": percent,
        "count": "{:,.0f}".format,
    }
    page = jinja.from_string((ASSETS / "report.html").read_text("utf-8")).render(
        trials=trials,
        totals=totals,
        battle=totals.start,
        balance=balance,
        stood_in=describe_stand_ins(totals.start),
        verdict=verdict(totals),
        colours=colours,
        theme=theme,
        pictures=pictures,
        heat_scale=heat.SCALE,
    )
    write_atomically(path, page.encode())


def _inline(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"
