"""A draft's sides, which are named both on the map and in the scenario."""

from game.mapmaking.paint import objects, scenario_edits
from game.mapmaking.paint.draft import MapDraft
from game.tiles.tileset import GATES
from rules.base.names import fold


def rename_side(draft: MapDraft, old: str, new: str) -> None:
    """Its units, zones, gates, stratagem and victory conditions go with it, in one edit."""
    with draft.edit():
        draft.scenario.text = scenario_edits.with_side_renamed(draft.scenario.text, old, new)
        for each in list(objects.with_role(draft, "deploy", "unit", *GATES)):
            if fold(each.side) == fold(old):
                named = {"name": new} if each.role == "deploy" else {}
                objects.change(draft, each, {"side": new} | named)
