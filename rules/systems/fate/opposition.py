"""What each side brings to an action: its Ability, its Charms, and how the larger spends its Scale."""

from typing import Literal

from msgspec import Struct

from rules.base.errors import Refusal
from rules.base.tally import Part, Tally, sum_of
from rules.mechanics import ranges, sky
from rules.model.unit import Boost
from rules.systems.fate import aspects, ladder
from rules.systems.fate.battlegroups import defending_scale, modifier_sources, offer_aid, on_ladder, rating, why_mob
from rules.systems.fate.unit import Ability, FateBattle, FateResolution, FateUnit

ActionKind = Literal["attack", "advantage", "overcome"]
RESISTED_BY: dict[Ability, tuple[Ability, ...]] = {
    "fight": ("fight", "athletics"),
    "shoot": ("athletics",),
    "athletics": ("athletics",),
    "physique": ("physique", "athletics"),
    "notice": ("notice",),
    "provoke": ("will",),
    "will": ("will",),
    "war": ("war", "drill"),
    "drill": ("drill", "notice"),
}


class Matchup(Struct, frozen=True):
    ours: Tally
    theirs: Tally
    after: int  # steps of Scale kept for after a success
    extra: tuple[Part, ...]  # to the harm of a hit

    @property
    def edge(self) -> int:
        return self.ours.total - self.theirs.total

    @property
    def extra_harm(self) -> int:
        return sum_of(self.extra)

    def harm(self, shifts: int, trade: bool) -> int:
        """With `trade`, a success with style gives up a shift for a boost."""
        return ladder.harm(shifts, self.extra_harm - (trade and shifts >= ladder.STYLE))


def _boosts(bearers: list[FateUnit], *what: Boost) -> list[Part]:
    return [part for bearer in bearers for each in what for part in bearer.boosts(each)]


def roll_bonus(battle: FateBattle, unit: FateUnit, ability: Ability) -> Tally:
    """Fate rolls no pools, so a Charm that adds dice or successes adds to the result."""
    return on_ladder(
        *rating(battle, unit, ability).parts, *_boosts(modifier_sources(battle, unit), "dice", "successes")
    )


def resistance(battle: FateBattle, unit: FateUnit, against: Ability) -> tuple[Ability, Tally]:
    rated = [(each, rating(battle, unit, each)) for each in RESISTED_BY[against]]
    return max(rated, key=lambda each: each[1].total)


def matchup_of(
    battle: FateBattle,
    unit: FateUnit,
    target: FateUnit,
    ability: Ability,
    kind: ActionKind,
    before: int | None = None,
    single: bool = False,
) -> Matchup:
    settings, shields = battle.settings, modifier_sources(battle, target, single)
    ours = roll_bonus(battle, unit, ability)
    theirs = [*resistance(battle, target, ability)[1].parts, *_boosts(shields, "defense")]
    if target.defending:
        theirs.append((settings.full_defence, "full defence"))
    if ability == "shoot" and (cover := ranges.cover(battle, unit, target)) != "none":
        theirs.append((settings.light_cover if cover == "light" else settings.heavy_cover, f"{cover} cover"))
    if ability == "shoot" and (unclear := sky.shot_penalties(battle, target)):
        dice = sum_of(unclear)  # two dice are about one step on the ladder
        theirs.append((-(dice // 2), " and ".join(name for _, name in unclear)))
    extra = _boosts(modifier_sources(battle, unit), "damage")
    extra += [(-amount, name) for amount, name in _boosts(shields, "soak")]
    steps = unit.scale - defending_scale(battle, target)
    if steps < 0:
        # Turning harm is always worth more than +1, but is no help against an advantage.
        if (target.scale_use == "before" or kind != "attack") and not why_mob(battle, target):
            theirs.append((-steps, "Scale"))
        else:
            extra.append((steps * settings.scale_armor, "for the defender's Scale"))
    if steps <= 0:
        return Matchup(ours, on_ladder(*theirs), 0, tuple(extra))
    plain = Matchup(ours, on_ladder(*theirs), steps, tuple(extra))
    early = _steps_before(battle, unit, plain, kind, before)
    extra.append((ladder.SCALE_AFTER * (steps - early), "Scale"))
    return Matchup(on_ladder(*ours.parts, (early, "Scale")), plain.theirs, steps - early, tuple(extra))


def _steps_before(battle: FateBattle, unit: FateUnit, plain: Matchup, kind: ActionKind, asked: int | None) -> int:
    if why_mob(battle, unit):
        if asked:
            raise Refusal(f"{unit.name} is a Mob, and never takes its Scale as +1 before the roll.")
        return 0
    if asked is not None:
        return min(asked, plain.after)
    if unit.scale_use != "best":
        return plain.after if unit.scale_use == "before" else 0
    if kind == "attack":
        return ladder.best_before(plain.edge, plain.after, plain.extra_harm)
    return max(0, min(plain.after, 2 - plain.edge))  # enough to make success likely; the rest buys invokes


def roll_terms(
    battle: FateBattle, unit: FateUnit, target: FateUnit, matchup: Matchup, kind: ActionKind
) -> ladder.RollTerms:
    ours, theirs = aspects.invoke_budget(battle, unit, target), aspects.invoke_budget(battle, target, unit)
    return ladder.RollTerms(matchup.edge, True, ours, theirs, kind == "attack")


def offer_aid_to_both(resolution: FateResolution, unit: FateUnit, target: FateUnit, ability: Ability) -> None:
    offer_aid(resolution, unit, ability)
    offer_aid(resolution, target, resistance(resolution.battle, target, ability)[0])


def use_up_modifiers(resolution: FateResolution, unit: FateUnit, *what: Boost, single: bool | None = None) -> None:
    for bearer in modifier_sources(resolution.battle, resolution.now(unit), single):
        resolution.use_up(bearer, *what)
