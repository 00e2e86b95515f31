"""The log lines and the animation cues that the players may be given."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.base.dice import Roll
from rules.mechanics import fog
from rules.model.battle import Battle
from rules.model.log import Cue, LogLine
from rules.views.guessed_side import without_guess
from rules.views.knowledge import in_sight
from rules.views.view import View


def public_lines(battle: Battle, lines: Iterable[LogLine]) -> Iterator[LogLine]:
    """The players' log: public words, the results of rolls and their own dice, and nothing of anyone now unseen."""
    battle = without_guess(battle)
    known = battle.units.keys() - fog.unseen(battle)
    for line in lines:
        if line.public and not line.secret and known >= set(line.about):
            rolls = tuple(_public_roll(battle, roll) for roll in line.rolls if roll.unit in line.about)
            yield LogLine(line.public, rolls=rolls, about=line.about, round=line.round)


def _public_roll(battle: Battle, roll: Roll) -> Roll:
    """The number of their damage dice would tell the target's soak. A label's arithmetic is in brackets."""
    public = Roll(roll.unit, roll.label.split(" (")[0], 0, roll.result, die=roll.die)
    theirs = battle.units[roll.unit].side in battle.players and not roll.is_damage
    return replace(public, faces=roll.faces, worths=roll.worths) if theirs else public


def public_cues(before: View, after: View, cues: Iterable[Cue]) -> Iterator[Cue]:
    """The animations that the players may watch, between two views of theirs."""
    pieces = before.pieces | after.pieces
    for cue in cues:
        if cue.kind == "title":
            yield cue
        if cue.unit not in pieces or (cue.target and cue.target not in pieces):
            continue
        if cue.square and after.clear and not in_sight(after.clear.unpacked(after.size), [cue.square]):
            continue
        clear = after.clear.unpacked(after.size) if after.clear and cue.area else None
        area = tuple(square for square in cue.area if in_sight(clear, [square]))
        cue = replace(cue, path=cue.seen_path or cue.path, seen_path=(), area=area)
        ours = pieces[cue.unit].side in after.ours
        if cue.kind == "move" and not ours:
            watched = cue.unit in before.pieces and cue.unit in after.pieces
            if not watched or (after.clear and not all(after.clear.unpacked(after.size)[y, x] for x, y in cue.path)):
                continue
        yield replace(cue, text="") if cue.kind == "harm" and not ours else cue
