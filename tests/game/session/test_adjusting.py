"""In every rule set, a number that the sheet offers to change shows what was asked for, or is plainly refused."""

from contextlib import suppress

import pytest

from game.files.folders import ASSETS
from game.session.opening import open_battle
from rules import play
from rules.actions.meters import Adjust, adjustable
from rules.base.errors import WartableError
from rules.model.sheet import Meter


def shown(battle, unit, label):
    number = adjustable(battle, battle.units[unit.id])[label]
    return number.left if isinstance(number, Meter) else int(number.shown)


@pytest.mark.parametrize("path", sorted((ASSETS.parent / "maps").glob("*.toml")), ids=lambda path: path.stem)
def test_each_adjustable_number_goes_down_by_one(path):
    battle, tried, changed = open_battle(path).battle, 0, 0
    for unit in {each.group: each for each in battle.on_field()}.values():
        for label, number in adjustable(battle, unit).items():
            if isinstance(number, Meter) or number.shown.isdigit():
                tried += 1
                with suppress(WartableError):
                    after = play.resolve(battle, Adjust(unit=unit.id, meter=label, by=-1)).battle
                    assert label not in adjustable(after, after.units[unit.id]) or (
                        shown(after, unit, label) == shown(battle, unit, label) - 1
                    ), label
                    changed += 1
    assert changed >= tried / 2 > 0
