"""The Storyteller's own marks on a unit, which may count down and may be shown to the players."""

from rules.base.names import fold
from rules.engine.resolution import Resolution
from rules.model.battle import Battle
from rules.model.unit import ConditionTerms, Unit


def terms_of(unit: Unit) -> list[ConditionTerms]:
    """One for each of its conditions."""
    given = {fold(each.name): each for each in unit.condition_terms}
    return [given.get(fold(name)) or ConditionTerms(name) for name in unit.conditions]


def labels(battle: Battle, unit: Unit, players: bool = False) -> tuple[str, ...]:
    """Such as "burning (2)", with the rounds that are left."""
    now = max(1, battle.round)
    return tuple(
        each.name if each.last_round is None else f"{each.name} ({each.last_round + 1 - now})"
        for each in terms_of(unit)
        if (each.public or not players) and not _is_over(each, now)
    )


def set_terms(resolution: Resolution, unit: Unit, terms: list[ConditionTerms]) -> None:
    special = tuple(each for each in terms if each != ConditionTerms(each.name))
    resolution.update(unit, conditions=tuple(each.name for each in terms), condition_terms=special)


def expire(resolution: Resolution) -> None:
    """Run when a round has ended."""
    for unit in resolution.battle.having("condition_terms"):
        over = [each for each in terms_of(unit) if _is_over(each, resolution.battle.round)]
        set_terms(resolution, unit, [each for each in terms_of(unit) if each not in over])
        for each in over:
            resolution.say(f"{unit.name} is no longer {each.name}", unit)


def _is_over(terms: ConditionTerms, round: int) -> bool:
    return terms.last_round is not None and terms.last_round < round
