"""The features of every battle screen, in the order of its menus."""

from game.ui.battle.context import BattleContext
from game.ui.battle.feature import Feature
from game.ui.features.battle_files import BattleFiles
from game.ui.features.computer_controls import ComputerControls
from game.ui.features.computer_orders import ComputerOrders
from game.ui.features.events.event_controls import EventControls
from game.ui.features.hints import Hints
from game.ui.features.map_menu import MapMenu
from game.ui.features.map_reloading import MapReloading
from game.ui.features.override_commands import OverrideCommands
from game.ui.features.pace import Pace
from game.ui.features.phones.controls import PhoneControls
from game.ui.features.plan_arrows import PlanArrows
from game.ui.features.playtest_button import PlaytestButton
from game.ui.features.projector.controls import ProjectorControls
from game.ui.features.projector.projector import Projector
from game.ui.features.result_banner import ResultBanner
from game.ui.features.rout_bars import RoutBars
from game.ui.features.timeline import Timeline
from game.ui.features.tools.field_tools import FieldTools
from game.ui.features.unit_commands import UnitCommands
from game.ui.features.view_options import ViewOptions
from game.ui.kit.ui import Handler
from game.ui.shell.windows import WindowHost


def standard_features(context: BattleContext, windows: WindowHost, open_playtest: Handler) -> list[Feature]:
    tools, pace = FieldTools(context), Pace()
    timeline, computer = Timeline(context, pace), ComputerControls(context, pace)
    projector = Projector(context, windows, tools, timeline)
    return [
        UnitCommands(context),
        OverrideCommands(context),
        EventControls(context),
        BattleFiles(context),
        ViewOptions(context),
        MapReloading(context),
        MapMenu(context),
        tools,
        ProjectorControls(context, projector, computer.autopilot),
        RoutBars(context),  # over the projector's bounds
        PhoneControls(context, projector),
        PlaytestButton(context, open_playtest),
        computer,
        PlanArrows(context),
        ComputerOrders(context),
        ResultBanner(context),  # over the projector's bounds and the plan's arrows
        timeline,
        *([Hints(context, computer.autopilot, timeline, projector)] if windows.gives_hints else []),
    ]
