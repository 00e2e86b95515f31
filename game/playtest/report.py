"""A playtest as one HTML page that needs nothing else: no scripts, and every picture inside it."""

from collections import defaultdict
from functools import partial
from pathlib import Path

from game.files.battlemap import BattleMap
from game.playtest import heat, summary
from game.playtest.findings import Findings
from game.playtest.html_page import Filters, css_colour, data_url, write_page
from game.render import theme
from rules.base.words import percent
from rules.simulation.stand_ins import describe_stand_ins
from rules.views.view import view_of


def write_report(path: Path, battle_map: BattleMap, findings: Findings) -> None:
    totals = findings.trials[0].totals
    known = {side: theme.side_colour(each) for side, each in view_of(totals.start).heraldry.items()}
    colours = defaultdict(lambda: theme.MUTED, known)  # an event may bring a new side
    pictures = heat.FieldPictures(battle_map, totals.start, [*totals.fighting, *totals.broken])
    filters: Filters = {
        "inline": partial(data_url, "image/jpeg"),
        "css": css_colour,
        "percent": percent,
        "count": "{:,.0f}".format,
    }
    write_page(
        path,
        "report.html",
        filters,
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
