"""The story of a battle, for the players. It reads only their views, their log and their own losses."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.history import History
from rules.field.squares import Square
from rules.model.battle import Battle
from rules.model.log import LogLine
from rules.model.sides import Heraldry, Outcome
from rules.views.losses import SideLosses, losses
from rules.views.players_history import is_public_play, steps_for_players
from rules.views.public_log import public_lines
from rules.views.view import Piece, View, view_of

MOST_MOMENTS = 8
MOST_SENTENCES = 5  # for one moment
# The log's verbs, as a deed.
_BLOWS = {
    **dict.fromkeys(("hits", "strikes", "wounds"), "Struck"),
    "shoots": "Shot",
    "shoots at": "Shot at",
    "attacks": "Attacked",
    "slaughters": "Ran down",
}
_DEEDS = _BLOWS | {
    "orders": "Commanded",
    "rallies": "Rallied",
    "casts": "Cast",
    "uses": "Called on",
    "defends": "Shielded",
    "disarms": "Disarmed",
    "unhorses": "Unhorsed",
    "grapples": "Grappled",
    "throws": "Threw",
    "distracts": "Distracted",
    "counters": "Countered",
    "forces a duel on": "Duelled",
}
_VERB = re.compile(f" ({'|'.join(sorted(_DEEDS, key=len, reverse=True))}) (.+)")
# How a unit leaves the field: the words for it, and how much it matters.
_ENDS = {
    "destroyed": ("fought to the last", 5),
    "slaughtered": ("perished in the rout", 2),
    "surrendered": ("surrendered", 4),
    "routed": ("broke and fled", 5),
    "fled": ("fled the field", 0),
    "withdrew": ("withdrew", 2),
    "went to ground": ("slipped away", 2),
    "drowned": ("drowned", 5),
}
_STOOD = "Stood with"
_CAUSES = {"Broke": "before", "Destroyed": "against", "Felled": "to"}
_FELL = "fell", 6


class Moment(Struct, frozen=True):
    """What mattered in one round, and a picture of its chief event."""

    clock: str
    headline: str
    words: str
    view: View
    focus: tuple[Square, ...]
    weight: int


class Combatant(Struct, frozen=True):
    piece: Piece  # as last seen
    end: str  # such as "fell"
    deeds: tuple[str, ...]


class Army(Struct, frozen=True):
    name: str
    heraldry: Heraldry
    ours: bool
    units: tuple[Combatant, ...]
    losses: SideLosses | None  # only the players' own are counted


class Recap(Struct, frozen=True):
    name: str
    outcome: Outcome | None
    first: View
    last: View
    moments: tuple[Moment, ...]
    armies: tuple[Army, ...]


class _Event(Struct, frozen=True):
    words: str
    weight: int
    view: View
    about: tuple[str, ...]


def recap_of(history: History) -> Recap:
    story = _Story()
    for before, record, after in steps_for_players(history):
        if is_public_play(record) and (lines := list(public_lines(after, record.lines))):
            story.watch(before, after, lines)
    battle = history.battle
    last = story.look(battle)
    # A beaten side's wounded are captured, so even their own losses go by the outcome that they see.
    own = {side.side: side for side in losses(replace(battle, outcome=last.outcome)) if side.side in last.ours}
    armies = [
        Army(name, heraldry, name in own, units, own.get(name))
        for place, (name, heraldry) in story.sides.items()
        if (units := tuple(story.combatants(place, last)))
    ]
    armies.sort(key=lambda army: not army.ours)
    return Recap(
        battle.name, last.outcome, story.first or last, last, story.moments(battle.system.round_name), tuple(armies)
    )


class _Story:
    """Follows the players' views from step to step."""

    def __init__(self) -> None:
        self.first: View | None = None
        self.sides: dict[int, tuple[str, Heraldry]] = {}  # as last seen, by their place in the battle
        self.pieces: dict[str, tuple[int, Piece]] = {}  # likewise, with their side's place
        self.ends: dict[str, str] = {}
        self.events: dict[int, list[_Event]] = defaultdict(list)  # by round
        self.fights: dict[int, Counter[tuple[str, str]]] = defaultdict(Counter)  # blows by round, and by whom on whom
        self.deeds: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        self.last_blows: dict[str, tuple[str, int]] = {}  # who struck each unit last, and in which round

    def look(self, battle: Battle) -> View:
        view = view_of(battle, players=True)
        places = {side.name: place for place, side in enumerate(battle.sides)}
        self.sides |= {places[name]: (name, heraldry) for name, heraldry in view.heraldry.items()}
        self.pieces |= {id: (places[piece.side], piece) for id, piece in view.pieces.items()}
        return replace(view, turn=None)

    def watch(self, before: Battle, after: Battle, lines: list[LogLine]) -> None:
        known, round = set(self.pieces), lines[0].round
        was, now = self.look(before), self.look(after)
        self.first = self.first or was
        for id in self.pieces:
            if id not in (known or was.pieces):
                view = now if id in now.pieces else was
                self._add(round, f"{self._name(id)} came into sight.", 3, view, id)
        struck = self._note_deeds(lines, round, was)
        named = {id for line in lines for id in line.about}
        for id, piece in was.pieces.items():
            if piece.attached and piece.attached in named:
                self.deeds[id][_STOOD][self._name(piece.attached)] = 1
            with_host = piece.attached in named and piece.attached not in now.pieces
            if id in now.pieces:
                self._changed(piece, now.pieces[id], round, now, struck, lines)
            elif (id in named or with_host) and id in after.units and after.units[id].state == "out":
                fell = _ENDS["destroyed"] if piece.group else _FELL
                self.ends[id], weight = _ENDS.get(fate := after.units[id].fate, fell)
                deed = "Broke" if fate == "routed" else "Destroyed" if piece.group else "Felled"
                self._setback(piece, self.ends[id], weight, round, was, struck, deed)

    def _name(self, id: str) -> str:
        return self.pieces[id][1].name

    def _add(self, round: int, words: str, weight: int, view: View, *ids: str) -> None:
        self.events[round].append(_Event(words, weight, view, ids))

    def _note_deeds(self, lines: Iterable[LogLine], round: int, view: View) -> set[str]:
        """Returns those who were struck."""
        struck = set()
        for line in lines:
            if not line.about or not self.pieces.keys() >= set(line.about):
                continue
            doer, *others = line.about
            _, named, rest = line.text.partition(self._name(doer))
            if not (named and (found := _VERB.match(rest))) or rest.endswith(", 0 damage"):
                continue
            whom = self._name(others[0]) if others else found[2].split(":")[0]
            each = re.sub(r"(an Excellency) of \d+", r"\1", whom).split(" + ") if found[1] == "uses" else [whom]
            self.deeds[doer][_DEEDS[found[1]]].update(each)
            if found[1] in _BLOWS and others:
                self.last_blows[others[0]] = doer, round
                self.fights[round][doer, others[0]] += 1
                struck.add(others[0])
            elif found[1] == "casts":
                del self.deeds[doer]["Called on"][whom]  # paying for a spell is no deed of its own
                self._add(round, f"{self._name(doer)} cast {whom}.", 5, view, doer)
        return struck

    def _changed(self, was: Piece, now: Piece, round: int, view: View, struck: set[str], lines: list[LogLine]) -> None:
        if was.state == "fighting" and now.state != "fighting":
            words = "broke" if now.state == "routing" else "broke and fled" if now.group else "fled"
            self._setback(now, words, 5, round, view, struck, "Broke")
        elif was.state != "fighting" and now.state == "fighting":
            leaders = [line.about[0] for line in lines if line.about[1:] == (now.id,) and " rallies " in line.text]
            words = f"{self._name(leaders[0])} rallied {now.name}." if leaders else f"{now.name} rallied."
            self._add(round, words, 6, view, now.id, *leaders)
        elif now.state == "fighting" and (now.badge.size or 0) < (was.badge.size or 0):
            self._setback(now, "suffered heavy losses", 2, round, view, struck, "")

    def _setback(
        self, piece: Piece, words: str, weight: int, round: int, view: View, struck: set[str], deed: str
    ) -> None:
        """In some rule sets a blow tells only when the round ends, and then nobody gets all the credit."""
        by, when = self.last_blows.get(piece.id, ("", 0))
        if not by or when < round - 1 or words in ("surrendered", "withdrew", "slipped away", "drowned"):
            cause = ""
        elif piece.id in struck:
            cause = f" {_CAUSES.get(deed, 'at the hands of')} {self._name(by)}"
            if deed and weight > 2:
                self.deeds[by][deed][piece.name] = 1
        else:
            cause = f", hard pressed by {self._name(by)}"
        if weight:
            self._add(round, f"{piece.name} {words}{cause}.", weight, view, piece.id, by if cause else "")

    def moments(self, round_name: str) -> tuple[Moment, ...]:
        """The weightiest rounds, in their order."""
        moments = [self._moment(f"{round_name} {round}", round) for round in self.events]
        kept = sorted(range(len(moments)), key=lambda place: -moments[place].weight)[:MOST_MOMENTS]
        return tuple(moments[place] for place in sorted(kept))

    def _moment(self, clock: str, round: int) -> Moment:
        events = list({event.words: event for event in self.events[round]}.values())
        chief, *lesser = sorted(events, key=lambda event: -event.weight)[:MOST_SENTENCES]
        place = events.index(chief)
        earlier, later = (" ".join(e.words for e in part if e in lesser) for part in (events[:place], events[place:]))
        told = {id for event in (chief, *lesser) for id in event.about}
        others = [pair for pair, _ in self.fights[round].most_common() if told.isdisjoint(pair)]
        elsewhere = " fought ".join(map(self._name, others[0])) + "." if others and len(lesser) < 3 else ""
        parts = {"Just before,": earlier, "Then": later, "Meanwhile": elsewhere}
        words = " ".join(f"{opening} {rest}" for opening, rest in parts.items() if rest)
        focus = tuple(
            square for id in chief.about if id in chief.view.pieces for square in chief.view.pieces[id].squares
        )
        weight = chief.weight * 3 + sum(event.weight for event in lesser)
        return Moment(clock, chief.words.removesuffix("."), words, chief.view, focus, weight)

    def combatants(self, side: int, last: View) -> Iterator[Combatant]:
        for id, (place, piece) in self.pieces.items():
            if place != side:
                continue
            if id not in last.pieces:
                end = self.ends.get(id, "passed out of sight")
            elif piece.state != "fighting":
                end = "broke and fled" if piece.group else "fled"
            else:
                end = "still standing" + ("" if piece.badge.rough == "fresh" else f", {piece.badge.rough}")
            order = ["Felled", "Destroyed", "Broke", *reversed(dict.fromkeys(_DEEDS.values())), _STOOD]
            deeds = (f"{verb} {_listed(self.deeds[id][verb])}." for verb in order if self.deeds[id].get(verb))
            yield Combatant(piece, end, tuple(deeds))


def _listed(counts: Counter[str]) -> str:
    """Such as "Korrag twice and Ashen Horde"."""
    times = {1: "", 2: " twice", 3: " three times"}
    *most, last = (name + times.get(count, " again and again") for name, count in counts.most_common())
    return f"{', '.join(most)}{',' * (len(most) > 1)} and {last}" if most else last
