"""What a defender spends against an attack, by its standing choice: never, when it is worth it, or ask me.

The choice is made before the dice and from the odds alone, so the attack's forecast includes it exactly.
"""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from rules.base.errors import Refusal
from rules.base.words import counted
from rules.engine.resolution import Resolution
from rules.model.sheet import Forecast
from rules.systems.ex3 import activation, defenses, effects, forecasts, strikes, traits
from rules.systems.ex3.charm import DEFENSE_EFFECTS, RESTORING_EFFECTS, Charm
from rules.systems.ex3.strikes import Strike
from rules.systems.ex3.unit import Ex3Battle, Ex3Resolution, Ex3Unit

# Losses and costs are weighed in points of Initiative.
LEVEL_WORTH = 3
WORTH_OF = {"Crashes": 5, "falls": 15, "routs": 15, "is destroyed": 15}
MOTE_WORTH = 0.2, 0.5  # with full pools, and with empty ones
WILLPOWER_WORTH = 3
COUNTERATTACK_WORTH = 4
NOTHING, DONE = "Nothing", "Done"
PROTECTIONS = (*(effect for effect in DEFENSE_EFFECTS if effect != "counterattack"), "ignore_wounds")


def _policy(resolution: Ex3Resolution, unit: Ex3Unit, foreseeing: bool = False) -> str:
    """A player is never made to spend. With nobody to ask, as in a playtest, it does what is worth it."""
    if not unit.has_magic or unit.state != "fighting":
        return "never"
    unattended = unit.computer or (resolution.quiet and not (foreseeing or resolution.can_ask))
    if unit.defends == "ask me":
        return "when worth it" if unattended else "never" if foreseeing else "ask me"
    return "never" if unit.player and not unattended else unit.defends


def forecast(battle: Ex3Battle, strike: Strike) -> Forecast:
    """The attack's odds, with what its targets will spend."""
    return forecasts.of_strike(*after_defending(battle, strike))


def after_defending(battle: Ex3Battle, strike: Strike) -> tuple[Ex3Battle, Strike]:
    """The battle and the attack once those who need not be asked have defended."""
    if not any(target.has_magic for target in strike.targets):
        return battle, strike
    draft = Resolution(battle, quiet=True)
    defend(draft, strike, foreseeing=True)
    return draft.battle, replace(strike, targets=tuple(map(draft.now, strike.targets)))


def defend(resolution: Ex3Resolution, strike: Strike, foreseeing: bool = False) -> None:
    for target in map(resolution.now, strike.targets):
        policy = _policy(resolution, target, foreseeing)
        if policy == "never" or defenses.is_ambush(resolution.battle, strike, target):
            continue
        chosen = (
            _asked(resolution, strike, target) if policy == "ask me" else _worthwhile(resolution.battle, strike, target)
        )
        if chosen:
            activation.activate(resolution, target, chosen, on="defense")
            for charm in chosen:
                if charm.has(RESTORING_EFFECTS):
                    activation.restore(resolution, resolution.now(target), charm)


def _usable(unit: Ex3Unit, chosen: Sequence[Charm], charm: Charm) -> bool:
    """`unit` has the `chosen` in force, and has not yet paid for them."""
    cost = activation.total_cost([*chosen, charm])
    crashes = 0 < unit.current_initiative <= cost.initiative and not unit.has_inert_initiative
    return not (crashes or activation.unavailable(unit, charm) or activation.cannot_pay(unit, cost))


def _own_answers(unit: Ex3Unit) -> Iterator[Charm]:
    for charm in unit.charms:
        if charm.timing in ("reflexive", "supplemental") and charm.scope == "self" and charm.suits("defense"):
            yield charm


def _candidates(unit: Ex3Unit, chosen: Sequence[Charm], wanted: Callable[[Charm], bool] = bool) -> list[Charm]:
    """What it could add to those already chosen, of those `wanted`."""
    unit = strikes.with_bonus(unit, *chosen)
    bought = effects.total((each for each in chosen if each.name == effects.EXCELLENCY), "defense")
    room = 0 if bought else effects.excellency_room(unit, "defense", traits.skill(unit, "defense"))
    every = (
        *(charm for charm in _own_answers(unit) if charm.has(PROTECTIONS) or not charm.counterattack),
        *(effects.excellency("defense", points) for points in range(1, room + 1)),
        *([effects.willpower("defense")] if any(unit.pools) else ()),
    )
    return [
        charm
        for charm in every
        if wanted(charm) and _usable(unit, chosen, charm) and not (bought and _raises_defense(charm))
    ]


def _raises_defense(charm: Charm) -> bool:
    """Toward the cap, so that it must be chosen before the Excellency that fills the cap."""
    return not charm.uncapped and charm.has(("defense", "parry", "evasion"))


def price(unit: Ex3Unit, charm: Charm) -> float:
    """What its cost is worth to the unit now, in points of Initiative."""
    cost, (cheap, dear) = charm.price, MOTE_WORTH
    mote = dear - (dear - cheap) * sum(unit.motes_left) / (sum(unit.pools) or 1)
    return (
        cost.motes * mote + cost.willpower * WILLPOWER_WORTH + cost.initiative + cost.anima + cost.health * LEVEL_WORTH
    )


def _loss(battle: Ex3Battle, strike: Strike, target: Ex3Unit) -> float:
    mean, measure, chances = forecasts.harm(battle, strike, target)
    worst = sum([WORTH_OF.get(each.label, 0) * each.chance for each in chances])
    return mean * (LEVEL_WORTH if measure == "health" else 1) + worst


def _worthwhile(battle: Ex3Battle, strike: Strike, target: Ex3Unit) -> list[Charm]:
    """Adds whatever saves the most beyond its price, until nothing does."""
    chosen: list[Charm] = []
    strike = replace(strike, targets=(target,))
    loss = _loss(battle, strike, target)
    prices = {charm: price(target, charm) for charm in _candidates(target, (), lambda each: price(target, each) < loss)}
    while prices:
        losses = dict(_losses(battle, strike, strikes.with_bonus(target, *chosen), prices, loss))
        # What does not pay by now will pay less once the attack is blunted.
        prices = {charm: cost for charm, cost in prices.items() if losses.get(charm, loss) + cost < loss - 1e-9}
        if prices:
            best = min(prices, key=lambda charm: losses[charm] + prices[charm])
            chosen, loss = [*chosen, best], losses[best]
            prices = {charm: cost for charm, cost in prices.items() if cost < loss and charm != best}
        if prices:
            prices = {charm: prices[charm] for charm in _candidates(target, chosen, prices.__contains__)}
    return chosen


def _losses(
    battle: Ex3Battle, strike: Strike, target: Ex3Unit, prices: dict[Charm, float], loss: float
) -> Iterator[tuple[Charm, float]]:
    """With each Charm. Against withering, once a point of Excellency does not pay, no further point of Defense will."""
    paying = True
    for charm, cost in prices.items():
        if paying or charm.name not in (effects.EXCELLENCY, effects.WILLPOWER):
            left = _loss(battle, strike, strikes.with_bonus(target, charm))
            if charm.name == effects.EXCELLENCY and not strike.decisive:
                paying, loss = left + cost < loss, left + cost
            yield charm, left


def _label(charm: Charm) -> str:
    return f"{charm.name} +{charm.defense}" if charm.name == effects.EXCELLENCY else charm.name


def _asked(resolution: Ex3Resolution, strike: Strike, target: Ex3Unit) -> list[Charm]:
    chosen: list[Charm] = []
    while options := {_label(charm): charm for charm in _candidates(target, chosen)}:
        defense = defenses.defense_against(resolution.battle, strike, strikes.with_bonus(target, *chosen)).total
        motes = sum(target.motes_left) - activation.total_cost(chosen).motes
        prices = ", ".join(f"{label} costs {charm.price}" for label, charm in options.items())
        prompt = (
            f"{strike.attacker.name} attacks {target.name}, who has Defense {defense} and {counted(motes, 'mote')}. "
            f"What {'else ' if chosen else ''}does it spend? {prices}."
        )
        answer = resolution.choose(target, prompt, (DONE if chosen else NOTHING, *options))
        if answer not in options:
            break
        chosen.append(options[answer])
    return chosen


def counterattack(
    resolution: Ex3Resolution, strike: Strike, target: Ex3Unit, in_force: Sequence[Charm]
) -> Strike | None:
    """Its one answer to that attack, paid for. `in_force` are the Charms that it had when it was attacked."""
    unit, foe = resolution.now(target), resolution.now(strike.attacker)
    if unit.side == foe.side or foe.state != "fighting" or unit.state != "fighting":
        return None
    charm = next((each for each in in_force if each.counterattack), None)
    paid = charm is not None
    charm = charm or _chosen_counter(resolution, unit, foe)
    if charm is None:
        return None
    riding = charm if charm.lasting else replace(charm, on="attack")
    if not _answer(resolution.battle, unit if charm.lasting and paid else strikes.with_bonus(unit, riding), foe, charm):
        return None
    if not paid:
        activation.activate(resolution, unit, [riding])
    elif not charm.lasting:
        resolution.update(unit, active=strikes.with_bonus(unit, riding).active)
    return _answer(resolution.battle, resolution.now(unit), foe, charm)


def _chosen_counter(resolution: Ex3Resolution, unit: Ex3Unit, foe: Ex3Unit) -> Charm | None:
    policy = _policy(resolution, unit)
    options = {
        charm.name: charm
        for charm in (_own_answers(unit) if policy != "never" else ())
        if charm.counterattack
        and _usable(unit, (), charm)
        and _answer(resolution.battle, strikes.with_bonus(unit, charm), foe, charm)
    }
    if options and policy == "ask me":
        prices = ", ".join(f"{name} costs {charm.price}" for name, charm in options.items())
        return options.get(resolution.choose(unit, f"Does {unit.name} counterattack? {prices}.", (NOTHING, *options)))
    return next((charm for charm in options.values() if price(unit, charm) <= COUNTERATTACK_WORTH), None)


def _answer(battle: Ex3Battle, unit: Ex3Unit, foe: Ex3Unit, charm: Charm) -> Strike | None:
    """None if the attacker is out of its reach. One who cannot make a decisive attack makes a withering one."""
    decisive = charm.counterattack == "decisive" and not unit.crashed and not unit.has_inert_initiative
    try:
        strike = strikes.plan(battle, unit, foe.id, decisive=decisive, alone=True)
    except Refusal:
        return None
    return None if strike.needs_aim or (strike.band and not strike.weapon.ranged) else strike
