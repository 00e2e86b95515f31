"""Renaming and removing a draft's sides, units and zones, which the map and the scenario both refer to by name."""

from collections.abc import Mapping
from typing import Any

from game.mapmaking.paint import objects, scenario_edits
from game.mapmaking.paint.draft import MapDraft
from game.mapmaking.paint.objects import MapObject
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


def reword_zone(draft: MapDraft, zone: MapObject, name: str, secret: bool) -> None:
    """Events and victory conditions follow it, unless another zone keeps the old name."""
    with draft.edit():
        objects.reword(draft, zone, name, secret)
        if zone.words and not objects.named(draft, "zone", zone.words):
            draft.scenario.text = scenario_edits.with_zone_renamed(draft.scenario.text, zone.words, name)


def change_unit(draft: MapDraft, name: str, keys: Mapping[str, Any]) -> None:
    """Whether it is in the scenario or is an object on the map."""
    scenario = draft.scenario
    with draft.edit():
        if (index := scenario.index_of(name)) is not None:
            scenario.text = scenario_edits.with_changes(scenario.text, index, keys)
        elif placed := objects.named(draft, "unit", name):
            objects.change(draft, placed, keys)
            if "name" in keys:
                scenario.text = scenario_edits.with_unit_relinked(scenario.text, name, keys["name"])
        if "name" in keys:
            _relink_objects(draft, name, keys["name"])


def remove_unit(draft: MapDraft, name: str) -> None:
    """With the events and victory conditions that need it."""
    scenario = draft.scenario
    with draft.edit():
        if (index := scenario.index_of(name)) is not None:
            scenario.text = scenario_edits.without_unit(scenario.text, index)
        elif placed := objects.named(draft, "unit", name):
            objects.remove(draft, placed)
            scenario.text = scenario_edits.with_unit_relinked(scenario.text, name, None)
        _relink_objects(draft, name, None)


def _relink_objects(draft: MapDraft, old: str, new: str | None) -> None:
    for unit in draft.map.units:
        placed = objects.named(draft, "unit", str(unit.keys.get("name")))
        if placed and (links := scenario_edits.relinked(unit.keys, old, new)):
            objects.change(draft, placed, links)
