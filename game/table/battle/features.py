"""All that plugs into the battle screen, in the order of its menus."""

from game.table.battle.filing import Filing
from game.table.battle.hooks import Feature
from game.table.battle.manoeuvres import Manoeuvres
from game.table.battle.overruling import Overruling
from game.table.battle.viewing import Viewing

FEATURES: list[type[Feature]] = [
    Manoeuvres,
    Overruling,
    Filing,
    Viewing,
]
