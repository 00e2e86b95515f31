"""Redraws the pictures of the pages on Fate and Large Scale War: each shipped battle, in its second round."""

from game.files.folders import MAPS
from game.files.scenario import read_scenario
from game.render.export.picture import picture
from rules.simulation.playout import for_computer, steps_of
from tools.manual.screenshots import save


def main() -> None:
    for name in ("bell-valley", "river-province"):
        battle_map, start = read_scenario(MAPS / f"{name}.toml")
        steps = steps_of(for_computer(start, start.seed))
        battle = next(step.battle for _, step in steps if step.battle.round == 2)
        save(picture(battle_map, battle, (1050, 700)), f"{start.system.name}.jpg")


if __name__ == "__main__":
    main()
