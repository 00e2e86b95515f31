"""A playtest as one HTML page that needs nothing else: no scripts, and every picture inside it."""

from base64 import b64encode
from collections import defaultdict
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from game.files.battlemap import BattleMap
from game.files.folders import ASSETS
from game.files.source import write_atomically
from game.playtest import heat, summary
from game.playtest.findings import Findings
from game.render import theme
from rules.base.words import percent
from rules.simulation.stand_ins import describe_stand_ins
from rules.views.view import view_of


def write_report(path: Path, battle_map: BattleMap, findings: Findings) -> None:
    totals = findings.trials[0].totals
    known = {side: theme.side_colour(each) for side, each in view_of(totals.start).heraldry.items()}
    colours = defaultdict(lambda: theme.MUTED, known)  # an event may bring a new side
    pictures = heat.FieldPictures(battle_map, totals.start, [*totals.fighting, *totals.broken])
    jinja = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    jinja.filters |= {
        "inline": _inline,
        "css": lambda colour: "#{:02x}{:02x}{:02x}".format(*colour),
        "percent": percent,
        "count": "{:,.0f}".format,
    }
    page = jinja.from_string((ASSETS / "report.html").read_text("utf-8")).render(
        trials=findings.trials,
        totals=totals,
        battle=totals.start,
        balance=findings.balance,
        ranking=findings.ranking,
        aim=findings.aim,
        stood_in=describe_stand_ins(totals.start),
        words=summary,
        colours=colours,
        theme=theme,
        pictures=pictures,
        heat_scale=heat.SCALE,
    )
    write_atomically(path, page.encode())


def _inline(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"
