"""All that plugs into the battle screen, in the order of its menus."""

from game.table.battle.filing import Filing
from game.table.battle.hooks import Feature
from game.table.battle.manoeuvres import Manoeuvres
from game.table.battle.overruling import Overruling
from game.table.battle.result import Result
from game.table.battle.routs import Routs
from game.table.battle.viewing import Viewing
from game.table.maps.menu import MapMenu
from game.table.playtest.computer import Computer
from game.table.playtest.simulating import Simulating
from game.table.playtest.timeline import Timeline
from game.table.projector.feature import Projecting
from game.table.tools.feature import TableTools

FEATURES: list[type[Feature]] = [
    Manoeuvres,
    Overruling,
    Filing,
    Viewing,
    Result,
    Routs,
    MapMenu,
    TableTools,
    Projecting,
    Simulating,
    Computer,
    Timeline,
]
