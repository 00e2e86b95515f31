"""Going forward: choosing an enemy, keeping a line and a reserve, turning a flank and screening shooters."""

from cmath import rect

from msgspec.structs import replace

from rules.base.dice import tiebreak
from rules.field.squares import CONTACT, Square, between
from rules.mechanics import ranges
from rules.mechanics.positions import OUTWARD, centre
from rules.model.unit import Unit
from rules.opponent.lookout import Sighting
from rules.opponent.objective import Objective, Surroundings
from rules.opponent.situation import SHORT, Situation

CIRCLE, SCREEN, FLANK, LINE, ATTACK = 28, 25, 20, 15, 10
RING, ARC = 8, 0.7  # the radius that a skirmisher rides round, and how far along it looks, in radians
HARMLESS = 0.02  # an enemy that an attack would hurt less than this is not worth a march
DISTANT = 8  # so far beyond its reach, only the nearest enemy matters
MARCH = 0.1  # the pull of such an enemy
PULL = 0.7  # a whole move toward the enemy, against the attack that it leads to
LAST_STAND = 25  # the round from which shooters on foot, with no troops to fall back on, stop giving ground
RESERVE_DEPTH = 3  # squares behind the line
RESERVE_FROM = 4  # groups in the line


def attack(situation: Situation) -> Objective | None:
    if situation.in_melee and situation.unit.group and not situation.skirmishes:
        foe = situation.foes[0][1]
        return Objective(ATTACK, f"fights {foe.name}", ((foe.squares, CONTACT),))
    return close_on(situation, situation.foes, ATTACK) if situation.foes else None


def close_on(situation: Situation, foes: list[Sighting], score: float) -> Objective:
    """Makes for the nearest of them that it can get at and hurt."""
    away, foe = foes[0]
    if away > DISTANT + situation.range and situation.can_get_to(foe):
        return Objective(score, f"closes on {foe.name}", ((foe.squares, CONTACT),), MARCH)
    prey, best, skirmishes = [], 0.0, situation.skirmishes
    for away, foe in foes[:8]:
        if skirmishes or away <= CONTACT or situation.can_get_to(foe):
            blow, _, value = situation.match(foe)
            if blow >= HARMLESS:
                prey.append((away, foe))
                best = max(best, blow * value)
                if len(prey) == 2:
                    break
    prey = prey or [each for each in foes[:8] if situation.can_get_to(each[1])][:2] or foes[:2]
    goals = tuple([(foe.squares, _standoff(situation, away, foe)) for away, foe in prey])
    gives_ground = skirmishes and _gives_ground(situation)
    caution = 3 if gives_ground else 0 if skirmishes else 1
    verb = "shoots at" if CONTACT < prey[0][0] <= goals[0][1] else "closes on"
    return Objective(score, f"{verb} {prey[0][1].name}", goals, PULL * best + 0.001, caution, wary=gives_ground)


def _standoff(situation: Situation, away: float, foe: Unit) -> float:
    """How near it wants to be. A shooter keeps its distance, unless troops screen it or time is short."""
    if not CONTACT < situation.range > away - 4 or not ranges.sees(situation.battle, situation.unit, foe):
        return CONTACT
    if not situation.skirmishes:
        return CONTACT if situation.can_get_to(foe) else situation.range
    screened = situation.line and situation.unit.stance == "attack" and situation.unit.engine == "none"
    return situation.range if situation.has_time and not screened else min(situation.range, SHORT)


def _gives_ground(situation: Situation) -> bool:
    """A shooter keeps out of reach for as long as it has room. Once caught, it fights."""
    unit = situation.unit
    if not situation.skirmishes or not situation.has_time:
        return False
    if unit.stance == "skirmish":
        return True
    nimble = unit.mounted or unit.travel == "fly" or bool(situation.line) or situation.battle.round < LAST_STAND
    return nimble and situation.foes[0][0] > CONTACT and unit.engine == "none"


def circle(situation: Situation) -> Objective | None:
    """A shooter that is faster than its pursuer leads it round in a ring, and so is never driven to the edge."""
    if situation.range <= CONTACT or not situation.foes or situation.foes[0][0] > 2 * SHORT:
        return None
    if situation.line or not _gives_ground(situation):
        return None
    battle, field, (away, foe), (x, y) = situation.battle, situation.battle.field, situation.foes[0], situation.at
    faster = situation.system.speed(battle, situation.unit) > situation.system.speed(battle, foe)
    if not faster or away > situation.charge(foe) or situation.engaged(foe):
        return None
    # The hub is as near to the unit as the edges allow.
    room = min(RING + 4, field.width // 2, field.height // 2)
    hub = complex(min(max(x, room), field.width - room), min(max(y, room), field.height - room))
    if not (spoke := complex(x, y) - hub):
        return None
    ahead = (hub + spoke / abs(spoke) * min(RING, room - 2) * rect(1, turn) for turn in (ARC, -ARC))
    spot = max(ahead, key=lambda each: abs(each - complex(*centre(foe))))
    goals = ((((round(spot.real), round(spot.imag)),), 1),)
    return Objective(CIRCLE, f"draws {foe.name} round", goals, 0.8 * situation.threat(foe), 3, wary=True)


def charges(situation: Situation, but: Unit | None = None) -> tuple[Surroundings, ...]:
    """The ground that the nearest free enemy groups could charge."""
    free = (foe for _, foe in situation.foes[:5] if foe.group and foe is not but and not situation.engaged(foe))
    return tuple((foe.squares, situation.charge(foe) + 0.5) for foe in free)


def danger(situation: Situation, outrun: bool = False, margin: float = 0) -> tuple[Surroundings, ...]:
    """Where the nearest enemies could strike it. With `outrun`, only those who are not too fast to keep clear of."""
    found = []
    for away, foe in situation.foes[:5]:
        shot = situation.system.reach(situation.battle, foe)
        near = max(situation.charge(foe) + 1.5, shot if shot <= SHORT else shot + 0.5) + margin
        if away <= near + max(situation.unit.move_left, CONTACT) and not (outrun and foe.travel == "fly"):
            found.append((foe.squares, near))
    return tuple(found)


def manoeuvres(situation: Situation) -> bool:
    """Whether it is a disciplined group of the line, with room to choose. Only those are asked for what follows."""
    free = situation.range <= SHORT and situation.foes and not situation.in_melee and situation.habits.disciplined
    return bool(free) and situation.is_line_troops(situation.unit)


def keep_line(situation: Situation) -> Objective | None:
    """It does not outrun the main body, so that all arrive together. The smallest of many follows in reserve."""
    battle, unit, (away, foe) = situation.battle, situation.unit, situation.foes[0]
    line = [each for each in situation.line if each.stance == "attack" and not each.standing_order]
    main = max(line, key=lambda each: (each.troops, each.id), default=unit)
    if (main.troops, main.id) <= (unit.troops, unit.id) or not (main.last_step or battle.round == 1):
        return None
    front = min(ranges.gap(main, each) for _, each in situation.foes[:2]) - situation.system.speed(battle, main)
    smallest = all((unit.troops, unit.id) < (each.troops, each.id) for each in line)
    reserve = smallest and len(line) + 1 >= RESERVE_FROM
    limit = min(front + RESERVE_DEPTH * reserve, away) - 0.5
    if limit <= SHORT or limit < away - unit.move_left - 1 or situation.melee_has_begun or situation.under_fire:
        return None
    why = f"follows {main.name} in reserve" if reserve else f"keeps in line with {main.name}"
    return replace(close_on(situation, situation.foes, LINE), why=why, shuns=((foe.squares, limit),))


def flank(situation: Situation) -> Objective | None:
    """Once the enemy's line is held, fast troops ride round it, at its shooters, engines and commanders."""
    battle, unit, speed = situation.battle, situation.unit, situation.system.speed
    if unit.travel != "fly":
        pace = speed(battle, unit)
        if all(pace <= speed(battle, each) for each in situation.line) or not situation.melee_has_begun:
            return None
    for away, foe in situation.foes[:6]:
        leads = not foe.group and situation.system.commands(battle, foe)
        soft = (
            (foe.group or leads) and not situation.is_line_troops(foe) and situation.worth(foe) > situation.threat(foe)
        )
        if soft and situation.can_get_to(foe) and away <= situation.foes[0][0] + 2 * SHORT:
            ride = close_on(situation, [(away, foe)], FLANK)
            return replace(ride, why=f"turns the flank, against {foe.name}", skirts=charges(situation, but=foe))
    return None


def screen(situation: Situation) -> Objective | None:
    """Of those that it can charge, it meets one who is bearing down on its shooters."""
    if situation.foes[0][0] > (reach := CONTACT + situation.stride):
        return None
    shooters = [
        each for each in situation.neighbours if each.group and situation.system.reach(situation.battle, each) > SHORT
    ]
    for away, foe in situation.foes[:3] if shooters else ():
        if (
            away <= reach
            and situation.is_advancing(foe)
            and situation.is_line_troops(foe)
            and situation.can_get_to(foe)
        ):
            for shooter in shooters:
                if ranges.gap(shooter, foe) < min(away, situation.charge(foe) + 1):
                    return replace(close_on(situation, [(away, foe)], SCREEN), why=f"screens {shooter.name}")
    return None


def search(situation: Situation) -> Objective:
    """With no enemy in sight, a side crosses the field, and then sweeps it together."""
    battle, field = situation.battle, situation.battle.field
    leg = battle.round // (max(field.width, field.height) // 3 + 1)
    if leg:
        across, down = (tiebreak(battle.seed, situation.unit.side, leg, axis) for axis in "xy")
    else:
        across, down = (0.5 - 0.35 * outward for outward in OUTWARD[battle.side(situation.unit.side).edge])
    spot: Square = round(across * (field.width - 1)), round(down * (field.height - 1))
    return Objective(0, "looks for the enemy", (((spot,), min(2, between(spot, situation.at))),))
