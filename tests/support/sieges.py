"""A walled town and the armies of the siege outcomes."""

from game.files.templates import Library
from rules.systems import system_named
from tests.support.battles import battle_of

_TOWN = [
    "$$$$$$$$$$$",
    "$/......./$",
    "$.........$",
    "$.........$",
    "$/........$",
    "+.........$",
    "+.........$",
    "$/........$",
    "$.........$",
    "$.........$",
    "$/......./$",
    "$$$$$$$$$$$",
]
TOWN = " ".join(["." * 30] * 4 + ["." * 16 + row + "..." for row in _TOWN] + ["." * 30] * 4)
SEALED = TOWN.replace("+", "$")


def troops(template, side, at, **keys):
    named = {"template": template, "name": f"{template} {at[0]}-{at[1]}", "side": side, "at": list(at)}
    return Library(system_named("ex3")).filled(named | keys)


def garrison(**keys):
    """Two companies of foot and one of archers, on the west wall."""
    posts = ("Legion Foot", (16, 6)), ("Legion Foot", (16, 13)), ("Archers", (19, 4))
    return [troops(template, "Town", at, size=3, **keys) for template, at in posts]


def besiegers(times=1, **keys):
    """So many times the garrison's own troops."""
    posts = ("Legion Foot", 4), ("Legion Foot", 14), ("Archers", 9)
    return [
        troops(template, "Host", (7 - 2 * rank, y + rank % 2 * 2), size=3, **(keys if template != "Archers" else {}))
        for rank in range(times)
        for template, y in posts
    ]


def siege(*units, picture=TOWN, **scenario):
    return battle_of(*units, picture=picture, begin=False, **scenario)
