"""What the computer does before the battle begins: it draws up its units, and tries for a stratagem."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from rules import play
from rules.actions.moves import Deploy, Post
from rules.actions.turns import Begin
from rules.base.errors import Refusal
from rules.engine.step import Step
from rules.field.squares import Square, between, middle, nearest_to
from rules.mechanics.deployment import zone_of
from rules.mechanics.positions import centre, mover_for
from rules.mechanics.victory import zone_named
from rules.model.action import Action
from rules.model.battle import Battle
from rules.model.unit import Unit

MOST_SQUARES = 400  # of a zone, that are weighed
MOST_TRIES = 12
SECOND_LINE, REAR = 3, 5  # squares behind the front
SPREAD = 1.5  # squares along the line that count as much as one out of it
BOWSHOT = 3.5  # a unit with a longer reach is a shooter
WALL = 5  # squares that a shooter would go to stand on one, and others to keep off the works


def opening_steps(battle: Battle, sides: Collection[str] | None = None, quiet: bool = False) -> Iterator[Step]:
    """Its preparations, and then beginning the battle."""
    for action in *preparations(battle, sides), Begin():
        yield (step := play.resolve(battle, action, quiet=quiet))
        battle = step.battle


def preparations(battle: Battle, sides: Collection[str] | None = None) -> list[Action]:
    """For the computer's units, or for those of `sides`. What a person or a stratagem has placed stays put."""
    units = [each for each in battle.on_field() if each.computer and each.auto_placed]
    units = [each for each in units if sides is None or each.side in sides]
    if not units or not battle.deploying or any(side.zone for side in battle.sides):
        return []
    bare = replace(battle.without_plans(), seed=0, units=())
    contest = battle.system.stratagem_contest(battle, units)
    return [*_cached_deployments(bare, tuple(battle.units.values()), tuple(units)), *filter(None, [contest])]


@lru_cache(4)
def _cached_deployments(bare: Battle, everyone: tuple[Unit, ...], units: tuple[Unit, ...]) -> tuple[Deploy, ...]:
    """The battles of a playtest differ only in their seed, so they share one deployment."""
    return tuple(deployments(replace(bare, units={unit.id: unit for unit in everyone}), units))


def deployments(battle: Battle, units: Sequence[Unit]) -> Iterator[Deploy]:
    """One for each side of those units. No side reacts to another's, and passengers stay aboard."""
    aims = {side: _aim(battle, side) for side in dict.fromkeys(unit.side for unit in units)}
    for side, aim in aims.items():
        battle, posts = _draw_up(battle, side, [each for each in units if each.side == side and not each.attached], aim)
        if posts:
            yield Deploy(posts=posts)


def _draw_up(battle: Battle, side: str, army: list[Unit], aim: Square) -> tuple[Battle, tuple[Post, ...]]:
    """The foot of the line choose first, and the largest of them."""
    zone = sorted(filter(battle.field.holds, zone_of(battle, side)))
    zone = zone[:: len(zone) // MOST_SQUARES + 1]
    waiting, posts = {unit.id for unit in army}, []
    placed = [centre(each) for each in battle.on_field() if each.side == side and each.group and each.id not in waiting]
    size = battle.system.footprint
    for unit in sorted(army, key=lambda u: (not u.group, _shoots(battle, u) or u.mounted, -size(u), u.id)):
        taken, mover = set(placed), mover_for(battle, battle.units[unit.id])
        if not unit.group:  # or it would join the group
            taken.update(
                square for each in battle.on_field() if each.side == side and each.group for square in each.squares
            )
        squares = [each for each in zone if mover.free(each) and each not in taken]
        for square in _best_first(battle, unit, squares, aim, placed[0] if placed else None)[:MOST_TRIES]:
            try:
                battle = play.resolve(battle, Deploy(posts=(Post(unit.id, square),)), quiet=True).battle
            except Refusal:
                continue
            posts.append(Post(unit.id, square))
            break
        placed.append(centre(battle.units[unit.id]))
    return battle, tuple(posts)


def _aim(battle: Battle, side: str) -> Square:
    """What the side forms up against: a zone that matters, the enemy in the open, or else where he may deploy."""
    zones = (sorted(zone_named(battle, goal.zone)) for goal in battle.goals if goal.zone)
    seen = [each for each in battle.on_field() if each.side != side and not each.hidden and battle.fog.mode != "sight"]
    squares = next(filter(None, zones), None) or [centre(each) for each in seen]
    squares = squares or [at for each in battle.sides if each.name != side for at in sorted(zone_of(battle, each.name))]
    return middle(squares) if squares else (battle.field.width // 2, battle.field.height // 2)


def _shoots(battle: Battle, unit: Unit) -> bool:
    return unit.stance == "skirmish" or battle.system.reach(battle, unit) > BOWSHOT


def _depth(battle: Battle, unit: Unit) -> int:
    """Shooters stand in the line, where they have the enemy in range soonest."""
    if any(goal.unit == unit.id and goal.kind != "escape" for goal in battle.goals) or unit.engine == "artillery":
        return REAR
    return 0 if unit.group else SECOND_LINE


def _best_first(battle: Battle, unit: Unit, squares: list[Square], aim: Square, main: Square | None) -> list[Square]:
    """Close to the main body, for an army that is spread out is beaten piece by piece. The walls are for shooters."""
    if not squares:
        return []
    field, foremost, shoots = battle.field, nearest_to(aim, squares), _shoots(battle, unit) and not unit.mounted
    wanted = between(foremost, aim) + _depth(battle, unit)

    def cost(at: Square) -> float:
        work = field.terrain(at).work
        ground = WALL * (work == "battlement") if shoots else -WALL * bool(work)
        return abs(between(at, aim) - wanted) + between(at, main or foremost) / SPREAD - ground

    return sorted(squares, key=cost)
