"""A playtest's answers in plain sentences, the same in the window, the terminal and the report."""

from rules.base.words import counted, percent
from rules.model.battle import Battle
from rules.model.sides import Goal
from rules.simulation.aims import WANTED, AimProgress, WaysToChance, drags
from rules.simulation.playout import is_players_character
from rules.simulation.ranking import Effect, Ranking
from rules.simulation.totals import Totals
from rules.simulation.turning_point import turning_point

PLAYERS_TURN, OTHER_TURN = 2, 0.5  # minutes at the table
MOST_NAMED = 8
WAYS = {
    "hold": "by holding {zone}",
    "last": "by lasting to the end of {round} {rounds}",
    "protect": "when {unit} is lost",
    "escape": "when {unit} reaches {zone}",
    "slay": "by bringing down {unit}",
}


def round_noun(totals: Totals) -> str:
    """Such as "round" or "day"."""
    return totals.start.system.round_name.lower()


def verdict(totals: Totals) -> str:
    """Who is favoured, claiming no more than the confidence interval supports."""
    if not totals.favourite or totals.draws * 2 > totals.battles:
        return "Most battles end in a draw."
    rate = totals.decided_rate(totals.favourite)
    low, high = rate.interval
    even = 1 / len(totals.wins)
    if low > 0.8:
        often = "always" if rate.count == totals.battles else "nearly always"
        return f"A lopsided fight, {often} won by {totals.favourite}."
    if low > even and rate.share > even + 0.1:
        return f"The odds favour {totals.favourite}."
    return "An even fight." if high - low < 0.25 else "Too close to call from so few battles."


def summary(totals: Totals) -> list[str]:
    """What follows the verdict: who wins and how, what decides it, who may fall, and how long it takes."""
    parts = _who_wins, _what_decides, _stratagems, _who_falls, _how_long
    return [words for part in parts if (words := part(totals))]


def _who_wins(totals: Totals) -> str:
    winners = sorted((side for side, wins in totals.wins.items() if wins), key=lambda side: -totals.wins[side])
    ways = [_how(totals, side) for side in winners]
    alike = len(set(ways)) == 1
    parts = [
        f"to {side} {percent(totals.win_rate(side).share)} of the time" + ("" if alike else f" ({way})")
        for side, way in zip(winners, ways, strict=True)
    ]
    won = f"Victory goes {' and '.join(parts)}{f', {ways[0]}' if alike else ''}." if parts else ""
    drawn = f"{percent(totals.win_rate(None).share)} are drawn." if totals.draws else ""
    return f"{won} {drawn}".strip()


def _how(totals: Totals, side: str) -> str:
    (goal, count), *others = [(goal, count) for (winner, goal), count in totals.ways.most_common() if winner == side]
    usual = _way(totals.start, goal)
    if not others:
        return usual
    if count >= 0.85 * totals.wins[side]:
        return f"nearly always {usual}"
    return f"most often {usual}, but also {_way(totals.start, others[0][0])}"


def _way(start: Battle, goal: Goal | None) -> str:
    if goal is None:
        return "by driving the enemy from the field"
    unit = next((each.name for each in start.roster if each.id == goal.unit), goal.unit)
    return WAYS[goal.kind].format(zone=goal.zone, round=start.system.round_name.lower(), rounds=goal.rounds, unit=unit)


def _what_decides(totals: Totals) -> str:
    if point := turning_point(totals):
        when = f"{round_noun(totals)} {point.round + totals.rounds_before}"
        return (
            f"Much turns on {point.unit}: if out by {when}, the chance for {point.side} is "
            f"{percent(point.if_out.share)}, and otherwise {percent(point.otherwise.share)}."
        )
    army = [unit for unit in totals.units if unit.side == totals.favourite and unit.dealt]
    if not army:
        return "No blow by the winner decides it." if totals.favourite else ""
    best = max(army, key=lambda unit: unit.dealt)
    share = best.dealt / sum(unit.dealt for unit in army)
    return f"{best.name} does most for {best.side}, with {percent(share)} of the side's damage."


def _stratagems(totals: Totals) -> str:
    won = [
        f"{each.side} gains {each.name.capitalize()} in {percent(count / totals.battles)}"
        for each, count in totals.stratagems.most_common()
    ]
    return f"The generals roll for a stratagem: {' and '.join(won)} of battles." if won else ""


def _who_falls(totals: Totals) -> str:
    """With no player's character marked as one, it tells of the individuals on the players' side."""
    start = totals.start
    pairs = [(unit, total) for unit, total in zip(start.roster, totals.units, strict=False) if unit.standing]
    characters = [total for unit, total in pairs if is_players_character(unit)]
    heroes = [total for unit, total in pairs if unit.side in start.players and not unit.group]
    named = sorted(characters or heroes, key=lambda total: -total.falls)[: len(characters) or MOST_NAMED]
    chances = ", ".join(f"{total.name} {percent(total.fall_rate.share)}" for total in named)
    return chances and f"The chance of falling: {chances}."


def table_minutes(totals: Totals) -> float:
    others = totals.turns - totals.players_turns
    return (totals.players_turns * PLAYERS_TURN + others * OTHER_TURN) / max(totals.battles, 1)


def _how_long(totals: Totals) -> str:
    minutes = table_minutes(totals)
    step = 5 if minutes < 60 else 15 if minutes < 180 else 60
    hours, rest = divmod(max(1, round(minutes / step)) * step, 60)
    time = " ".join(counted(count, noun) for count, noun in ((hours, "hour"), (rest, "minute")) if count)
    rounds = counted(totals.rounds_within(0.5), round_noun(totals))
    return f"It lasts {rounds} or so, which is about {time} at the table."


def points(effect: Effect) -> str:
    """Such as "+12 points"."""
    change = round(100 * effect.change)
    return f"{change:+} {'point' if abs(change) == 1 else 'points'}" if change else "none"


def describe_ranking(ranking: Ranking) -> str:
    usual = f"As it is, the chance for {ranking.side} is {percent(ranking.usual.share)}."
    if not ranking.effects or not (greatest := ranking.effects[0]).clear:
        return f"{usual} No one change has an effect that so few battles can tell from luck."
    return f'{usual} "{greatest.trial.what_if.label}" moves it most, to {percent(greatest.rate.share)}.'


def describe_search(progress: AimProgress) -> str:
    if not progress.combined:
        return "Playing the battle as it is."
    what = "single changes" if progress.combined == 1 else f"{progress.combined} changes together"
    return f"Trying {what}: {progress.tried} of {progress.of}. Found {min(progress.found, WANTED)} of {WANTED}."


def describe_drag(aim: WaysToChance, totals: Totals) -> str:
    """Nothing, unless the change makes the battle much longer."""
    length = counted(totals.rounds_within(0.5), round_noun(totals))
    return f"Much longer: about {length} instead of {aim.rounds}." if drags(totals, aim.rounds) else ""


def describe_aim(aim: WaysToChance) -> str:
    usual, wanted = f"As it is, the chance for {aim.side} is {percent(aim.usual.share)}", percent(aim.chance)
    met = sum(map(aim.target.is_met, aim.changes))
    if aim.met_already:
        return f"{usual}, which is as near to {wanted} as these battles can tell."
    if not met:
        nothing = f"{usual}. No change of traits that was tried makes it {wanted}, alone or with others."
        return f"{nothing} {'These come nearest.' if aim.changes else 'Change the armies, the map or the goals.'}"
    changes = "The first of these" if met == 1 else f"Any one of the first {met}"
    return f"{usual}. {'Any one of these' if met == len(aim.changes) > 1 else changes} makes it about {wanted}."
