"""The stratagems: winning one, and clearing it away. Their numbers are with the rules that they change."""

from msgspec.structs import replace

from rules.base.errors import BadInput, error_context, suggestion
from rules.base.names import fold_key
from rules.mechanics import deployment, fog
from rules.mechanics.positions import centre
from rules.model.log import Cue
from rules.model.sides import Stratagem
from rules.systems.ex3.unit import Ex3Resolution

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


def lay(resolution: Ex3Resolution, stratagem: Stratagem, stay: frozenset[str]) -> None:
    from rules.systems.ex3 import stratagem_ground

    with error_context("stratagem", "side"):
        side = resolution.battle.side(stratagem.side).name
    stratagem = replace(stratagem, name=named(stratagem.name), side=side)
    clear(resolution)
    resolution.set(stratagem=stratagem)
    resolution.update_settings(posts=tuple((unit.id, centre(unit)) for unit in resolution.battle.on_field()))
    text = f"{title(stratagem.name)} for {side}"
    public = stratagem.name != "ambush" and fog.knows_of(resolution.battle, side)
    resolution.say(text, note=EFFECTS[stratagem.name], public=public)
    if public:
        resolution.cue(Cue("title", "", text=f"{title(stratagem.name)}\nA stratagem of {side}"))
    if (prepare := stratagem_ground.PREPARE.get(stratagem.name)) and stratagem_ground.army_of(resolution, side):
        prepare(resolution, side, stay)


def clear(resolution: Ex3Resolution) -> None:
    """Back to before Join Battle, on a field with no stratagem."""
    from rules.systems.ex3 import stratagem_ground

    battle = resolution.battle
    sea = set(battle.settings.sea)
    resolution.set_terrain(tuple(change for change in battle.terrain if change[0] not in sea))
    resolution.set(round=0, turn=None, stratagem=None, earthworks=(), last_harm_round=0)
    resolution.set(sides=tuple(replace(side, zone=frozenset()) for side in battle.sides))
    resolution.update_settings(sea=(), ambushers=(), posts=())
    for unit in list(resolution.units.values()):
        resolution.update(
            unit,
            initiative=None if unit.joined_by_roll and not unit.is_trivial else unit.initiative,
            hidden=unit.hidden and unit.id not in battle.settings.ambushers,
            acted=False,
            started=False,
            waiting=None,
            done=(),
            moved=False,
            move_left=0,
            last_step=0,
        )
    posts = dict(battle.settings.posts)
    moved = [unit for side in battle.sides if side.zone for unit in stratagem_ground.army_of(resolution, side.name)]
    deployment.deploy(
        resolution, [resolution.update(unit, at=posts.get(unit.id, unit.at)) for unit in moved], nearby=True
    )
