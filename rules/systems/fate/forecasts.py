"""The exact odds of an attack and of the other actions."""

from rules.mechanics import player_characters
from rules.model.sheet import Chance, Forecast, TargetOdds
from rules.systems.fate import aspects, ladder, morale, obedience
from rules.systems.fate.opposition import Matchup, roll_bonus, roll_terms
from rules.systems.fate.unit import Ability, FateBattle, FateUnit, absorbable, stress_boxes


def difficulty_or_usual(battle: FateBattle, difficulty: int | None) -> int:
    return battle.settings.difficulty if difficulty is None else difficulty


def of_action(title: str, note: str, terms: ladder.RollTerms, obeying: float, *rollers: FateUnit) -> Forecast:
    tie, success, style = (obeying * ladder.chance_of(shifts, terms) for shifts in (0, 1, ladder.STYLE))
    chances = Chance("succeeds", success), Chance("with style", style), Chance("ties", tie - success)
    return Forecast(title, note, chances=chances, guessed=any(each.sheetless for each in rollers))


def of_unopposed(battle: FateBattle, title: str, name: str, ability: Ability, difficulty: int | None) -> Forecast:
    unit = obedience.acting_for(battle, battle.unit(name))
    bonus, needed = roll_bonus(battle, unit, ability), difficulty_or_usual(battle, difficulty)
    terms = ladder.RollTerms(bonus.total - needed, False, aspects.invoke_budget(battle, unit, None))
    return of_action(title, f"{bonus}, against {needed:+}", terms, obedience.chance_to_obey(battle, unit), unit)


def of_attack(
    battle: FateBattle, unit: FateUnit, target: FateUnit, ability: Ability, matchup: Matchup, trade: bool
) -> Forecast:
    terms = roll_terms(battle, unit, target, matchup, "attack")
    obeying = obedience.chance_to_obey(battle, unit, target)
    harms = [(matchup.harm(shifts, trade), chance * obeying) for shifts, chance in ladder.results(terms)]
    damage = [1.0 - obeying] + [0.0] * max(harm for harm, _ in harms)
    for harm, chance in harms:
        damage[harm] += chance
    stress_left = stress_boxes(target, battle.settings) - target.stress
    beyond = sum(damage[absorbable(target, battle.settings) + 1 :])
    routs = sum(chance * morale.chance_to_rout(battle, target, n) for n, chance in enumerate(damage))
    chances = (
        Chance("takes a consequence", max(0.0, sum(damage[stress_left + 1 :]) - beyond)),
        *([Chance("routs", routs)] if routs else []),
        Chance("is taken out", beyond),
    )
    note = f"Defence {matchup.theirs.total:+}"
    if matchup.extra_harm:
        note += f" · {matchup.extra_harm:+} on a hit"
    hit = obeying * ladder.chance_of(1, terms)
    forecast = Forecast(
        f"Attack with {ability.title()}",
        f"Rolls at {matchup.ours}" + ("" if unit.computer else ", before invokes"),
        (TargetOdds(target.id, target.name, hit, tuple(damage), "shifts", note, chances=chances),),
        () if obeying == 1 else (Chance("the Mob obeys", obeying),),
    )
    return player_characters.marked(forecast, battle, unit)
