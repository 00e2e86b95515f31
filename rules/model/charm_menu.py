"""What an action could take by way of Charms, in a shape that a panel can draw for any rule set.

    menu = action.charm_menu(battle)
    action = replace(action, charms=(menu.charms[0].name,), excellency=menu.most_excellency)

An action that has a menu has the `CHARM_KEYS`. Its `forecast` includes them.
"""

from msgspec import Struct

CHARM_KEYS = ("charms", "excellency", "willpower", "personal", "overrule")


class CharmChoice(Struct, frozen=True):
    name: str
    cost: str  # "6m, 1wp"
    description: str
    chosen: bool = False
    refusal: str = ""  # why the rules do not allow it on this action
    shortfall: str = ""  # why it could not be paid for along with the rest, which can be overruled


class CharmMenu(Struct, frozen=True, kw_only=True):
    charms: tuple[CharmChoice, ...]
    most_excellency: int  # within its cap and its motes, beside the Charms chosen
    willpower_left: int
    cost: str  # of everything chosen; empty if nothing is
    motes_after: int
    anima: int  # 0 to 3: `essence.ANIMA` has the words
    anima_after: int
    shortfall: str = ""  # why it cannot pay for everything chosen
