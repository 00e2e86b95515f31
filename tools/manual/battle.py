"""Redraws docs/pictures/battle.png: the first shipped battle, played up to an area attack."""

from game.session.opening import open_battle
from game.ui.screens.battle import BattleScreen
from rules import play
from tools.manual.screenshots import save, settle, window

SIZE = (1600, 900)
TURNS: dict[str, list[dict[str, object]]] = {
    "Third Dragon": [{"do": "move", "to": [11, 10]}, {"do": "attack"}],
    "Ilsabet": [{"do": "move", "to": [12, 9]}, {"do": "attack", "target": "Ashen Horde"}],
    "Cinder Riders": [{"do": "move", "to": [14, 5]}],
    "Korrag": [{"do": "order", "target": "Ashen Horde"}],
}


def play_to_an_area_attack(screen: BattleScreen) -> None:
    while (name := screen.session.battle.unit(screen.session.battle.turn or "").name) != "Ashen Horde":
        for keys in [*({"unit": name, **keys} for keys in TURNS.get(name, ())), {"do": "end_turn"}]:
            screen.session.commit(
                play.resolve(screen.session.battle, play.read_action(screen.session.battle.system, keys))
            )


def main() -> None:
    with window(SIZE) as app:
        app.push(screen := BattleScreen(app, open_battle(None)))
        app.draw()
        play_to_an_area_attack(screen)
        screen.map_view.scene.motion.stop()
        settle(app)
        save(app.ui.surface, "battle.png")


if __name__ == "__main__":
    main()
