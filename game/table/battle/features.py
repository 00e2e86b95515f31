"""The features of every battle screen, in the order of its menus."""

from game.table.battle.context import BattleContext
from game.table.battle.filing import Filing
from game.table.battle.hooks import Feature
from game.table.battle.manoeuvres import Manoeuvres
from game.table.battle.overruling import Overruling
from game.table.battle.result import Result
from game.table.battle.routs import Routs
from game.table.battle.viewing import Viewing
from game.table.kit.ui import Handler
from game.table.maps.menu import MapMenu
from game.table.playtest.computer import Computer
from game.table.playtest.pace import Pace
from game.table.playtest.simulating import Simulating
from game.table.playtest.timeline import Timeline
from game.table.projector.feature import Projecting
from game.table.projector.projector import Projector
from game.table.tools.feature import TableTools
from game.table.windows import WindowHost


def standard_features(context: BattleContext, windows: WindowHost, open_playtest: Handler) -> list[Feature]:
    tools, pace = TableTools(context), Pace()
    timeline = Timeline(context, pace)
    return [
        Manoeuvres(context),
        Overruling(context),
        Filing(context),
        Viewing(context),
        Result(context),
        Routs(context),
        MapMenu(context),
        tools,
        Projecting(context, Projector(context, windows, tools, timeline)),
        Simulating(context, open_playtest),
        Computer(context, pace),
        timeline,
    ]
