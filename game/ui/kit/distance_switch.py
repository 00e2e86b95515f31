"""The switch between yards and metres, for any screen that offers it."""

from functools import partial

from game.files import distances
from game.ui.kit.dialogs import Command


def metres_switch() -> Command:
    on = distances.unit() == "metres"
    tip = "In every battle on this computer: both windows, the log and the print."
    return Command("Distances in metres", partial(distances.set_unit, "yards" if on else "metres"), tip=tip, on=on)
