"""The bytes that may leave this machine for the players."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from rules.model.battle import Battle
from rules.model.log import Cue, LogLine
from rules.views.public_log import public_lines
from rules.views.view import view_of


def encode_for_players(battle: Battle, lines: Iterable[LogLine] = (), cues: Iterable[Cue] = ()) -> bytes:
    """JSON of their view, what they may read of the log `lines`, and `cues` that came from `public_cues`.

    An id is made from a unit's first name, which may be a secret, so its present name stands in for each id.
    """
    view = view_of(battle, players=True)

    def name(id: str | None) -> str:
        return battle.units[id].name if id in battle.units else ""

    pieces = (replace(each, id=each.name, attached=name(each.attached) or None) for each in view.pieces.values())
    order = tuple(replace(slot, unit=name(slot.unit)) for slot in view.order)
    lights = tuple(replace(each, unit=name(each.unit)) for each in view.lights)
    log = [
        replace(
            line,
            about=tuple(map(name, line.about)),
            rolls=tuple(replace(roll, unit=name(roll.unit)) for roll in line.rolls),
        )
        for line in public_lines(battle, lines)
    ]
    return msgspec.json.encode(
        {
            "view": replace(
                view,
                pieces={piece.id: piece for piece in pieces},
                order=order,
                lights=lights,
                turn=name(view.turn) or None,
            ),
            "log": log,
            "cues": [replace(cue, unit=name(cue.unit), target=name(cue.target)) for cue in cues],
        }
    )
