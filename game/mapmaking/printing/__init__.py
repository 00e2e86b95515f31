"""A map on paper: at true scale, with a key, cut-out units and a roster; or fitted to one page, as a handout."""

import gc
from pathlib import Path

from game.files.battlemap import BattleMap
from game.files.source import write_atomically
from game.mapmaking.printing.armies import print_cut_outs, print_roster
from game.mapmaking.printing.key import print_handout, print_key
from game.mapmaking.printing.layout import PAPERS, Layout, PrintOptions
from game.mapmaking.printing.paper import Paper
from game.mapmaking.printing.sheets import Sheets
from game.progress import Progress, silent
from rules.model.battle import Battle
from rules.views.knowledge import as_known
from rules.views.view import view_of

__all__ = ["PAPERS", "PrintOptions", "page_count", "print_map"]


def page_count(battle_map: BattleMap, options: PrintOptions) -> int:
    """Of the map's own sheets. BadInput if it cannot be printed so."""
    return len(Layout(battle_map.field, options).sheets)


def print_map(
    battle_map: BattleMap,
    battle: Battle | None,
    out: Path,
    options: PrintOptions = PrintOptions(),  # noqa: B008 (it is frozen)
    progress: Progress = silent,
) -> int:
    """Returns the number of pages."""
    sheets = Sheets(battle_map, battle, options)
    paper = Paper(sheets.layout.page, (battle and battle.name) or Path(battle_map.name).stem)
    if options.fit:
        progress(0, "The map")
        print_handout(paper, sheets)
    else:
        _print_to_scale(paper, sheets, battle, progress)
    del sheets  # its art is as large as the file that is about to be put together
    gc.collect()
    progress(0.99, "Writing the file")
    write_atomically(out, paper.finish())
    return paper.pages


def _print_to_scale(paper: Paper, sheets: Sheets, battle: Battle | None, progress: Progress) -> None:
    layout, options = sheets.layout, sheets.options
    progress(0, "The key")
    print_key(paper, sheets)
    for number, sheet in enumerate(layout.sheets):
        progress(0.9 * (number + 1) / (len(layout.sheets) + 1), f"Sheet {number + 1} of {len(layout.sheets)}")
        sheets.print(paper, sheet)
    if battle and (shown := battle if options.storyteller else as_known(battle)).on_field():
        colours = view_of(battle, players=not options.storyteller).heraldry
        print_cut_outs(paper, shown, colours, layout.square, lambda _, doing: progress(0.92, doing))
        print_roster(paper, shown, colours, options.storyteller, lambda _, doing: progress(0.96, doing))
