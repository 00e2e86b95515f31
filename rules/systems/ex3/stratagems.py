"""The stratagems: winning one, and clearing it away. Their numbers are with the rules that they change."""

from msgspec.structs import replace

from rules import deployment, fog
from rules.battle import Stratagem
from rules.errors import BadInput, blaming, suggestion
from rules.names import fold_key
from rules.standing import centre
from rules.systems.ex3 import battlefields
from rules.systems.ex3.unit import Draft

THRESHOLDS = {
    "back to the sea": 1,
    "strategic placement": 1,
    "demoralized": 2,
    "fortifications": 2,
    "ambush": 3,
    "pincer attack": 3,
}
EFFECTS = {
    "back to the sea": "The enemy cannot withdraw, is harder to rally, and dies faster in flight.",
    "strategic placement": "The victor picks the ground, and deploys where it likes.",
    "demoralized": "The enemy loses a die on rout checks and command actions.",
    "fortifications": "The enemy starts at long range and finds all ground difficult; the victor none.",
    "ambush": "The victor starts hidden. It attacks by ambush in round 1, and by surprise until round 4.",
    "pincer attack": "The victor deploys on several fronts. The enemy has - 1 Defense throughout.",
}


def title(name: str) -> str:
    return " ".join(word if word in ("to", "the") else word.capitalize() for word in name.split())


def named(typed: str) -> str:
    for name in THRESHOLDS:
        if fold_key(typed) in (fold_key(name), fold_key(name.removesuffix(" attack"))):
            return name
    raise BadInput(f'stratagem: "{typed[:80]}" is not one.{suggestion(typed, THRESHOLDS)}')


def lay(r: Draft, stratagem: Stratagem, stay: frozenset[str]) -> None:
    with blaming("stratagem", "side"):
        side = r.battle.side(stratagem.side).name
    stratagem = replace(stratagem, name=named(stratagem.name), side=side)
    clear(r)
    r.set(stratagem=stratagem)
    r.set_table(posts=tuple((unit.id, centre(unit)) for unit in r.battle.on_field()))
    text = f"{title(stratagem.name)} for {side}"
    r.say(
        text, note=EFFECTS[stratagem.name], public=stratagem.name != "ambush" and fog.knows_of(r.battle, side)
    )
    if (prepare := battlefields.PREPARE.get(stratagem.name)) and battlefields.army_of(r, side):
        prepare(r, side, stay)


def clear(r: Draft) -> None:
    """Back to before Join Battle, on a field with no stratagem."""
    battle = r.battle
    sea = set(battle.table.sea)
    r.set_terrain(tuple(change for change in battle.terrain if change[0] not in sea))
    r.set(round=0, turn=None, stratagem=None, earthworks=(), last_blood=0)
    r.set(sides=tuple(replace(side, zone=frozenset()) for side in battle.sides))
    r.set_table(sea=(), ambushers=(), posts=())
    for unit in list(r.units.values()):
        r.update(
            unit,
            initiative=None if unit.joined_by_roll and not unit.slight else unit.initiative,
            hidden=unit.hidden and unit.id not in battle.table.ambushers,
            acted=False,
            started=False,
            waiting=None,
            done=(),
            moved=False,
            move_left=0,
            last_step=0,
        )
    posts = dict(battle.table.posts)
    moved = [unit for side in battle.sides if side.zone for unit in battlefields.army_of(r, side.name)]
    deployment.deploy(r, [r.update(unit, at=posts.get(unit.id, unit.at)) for unit in moved], nearby=True)
