"""The past as the players saw it, for the log and the replay that are given to them."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.engine.history import History, Record
from rules.mechanics import fog
from rules.model.battle import Battle
from rules.model.log import LogLine
from rules.views.guessed_side import without_guess
from rules.views.public_log import public_lines


def is_public_play(record: Record) -> bool:
    """Whether the players saw this step of play. Adding units and beginning the battle do not count."""
    return record.action.get("do") not in ("add", "add_several", "begin") and any(
        line.public and line.round and not line.secret for line in record.lines
    )


def steps_for_players(history: History) -> Iterator[tuple[Battle, Record, Battle]]:
    """Each step up to the present, between the battle before it and the battle after.

    A side that is no longer the players' may have been ticked by mistake, so its secrets are kept throughout.
    """

    final = without_guess(history.battle)
    places = [place for place, side in enumerate(final.sides) if side.name in final.players]  # names may change

    def corrected(battle: Battle) -> Battle:
        players = [side.name for place, side in enumerate(battle.sides) if place in places]
        sides = tuple(side for side in battle.players if side in players)
        return replace(battle if sides else without_guess(battle), players=sides, players_named=True)

    battle = history.at(0)
    for record in history.played():
        before, battle = corrected(battle), record.change.applied(battle)
        after = corrected(battle)
        if after.players != battle.players:
            seen = fog.seen(before) | fog.seen(after)
            record = replace(record, lines=tuple(each for each in record.lines if seen >= set(each.about)))
        yield before, record, after


def players_log(history: History) -> Iterator[LogLine]:
    """The players' log, oldest first. Lines of setting up appear only if their units are seen when play goes on."""
    waiting: list[LogLine] = []
    for _, record, battle in steps_for_players(history):
        waiting += record.lines
        if is_public_play(record):
            yield from public_lines(battle, waiting)
            waiting = []
    yield from public_lines(history.battle, waiting)
