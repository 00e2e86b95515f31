"""What every rule set promises the window, the simulator and the saves."""

import re
from functools import cache
from math import sqrt

import msgspec
import pytest
from msgspec.structs import replace

from rules import play
from rules.actions import overrides, turns
from rules.base import schema
from rules.base.errors import Refusal
from rules.engine.history import History
from rules.engine.step import Step
from rules.mechanics.positions import formation_of, is_stranded
from rules.mechanics.setup import new_battle
from rules.model.questions import NeedsRoll
from rules.model.unit import Unit
from rules.simulation.playout import play_out
from rules.systems import NAMES, system_named
from rules.views.view import view_of
from tests.rules.systems.random_play import recruits, scenario, skirmish, wander
from tests.support.ascii_fields import plain
from tests.support.folders import ROOT

pytestmark = pytest.mark.parametrize("name", NAMES)
SEEDS = range(1, 5)
# Size, the clock, a zone's name and what the dice did are plain to see. Traits and what is left are not.
OPEN_NUMBERS = re.compile(
    r"\b(Size|Magnitude|Round|Exchange|Day|Tick) \d+|\b[A-Z]+\d+\b"
    r"|\d+ (successe?s? )?against \d+|\d+ (success|damage|Magnitude|Size)"
    r"|\d+ of \d+ sorcerous motes|sorcerous motes \d+ → \d+"
)


@cache
def walks(name):
    starts = [scenario(name), *(skirmish(name, seed) for seed in SEEDS)]
    return [list(wander(start, seed, 70)) for seed, start in enumerate(starts)]


def steps(name):
    return [(before, step) for walk in walks(name) for before, _, step in walk if isinstance(step, Step)]


def positions(name, every=4):
    return [step.battle for _, step in steps(name)[::every]]


def saved(battle):
    return msgspec.to_builtins([list(battle.units.values()), battle.settings, battle.round, battle.turn])


def offered(battle, unit):
    for offer in play.offers(battle, unit):
        if not offer.refusal:
            yield from [play.with_target(offer, each) for each in offer.targets or ()] or [offer.action]


def test_aimless_play_keeps_the_battle_whole(name):
    assert len(steps(name)) > 150
    for _, step in steps(name):
        battle = step.battle
        assert battle.turn is None or battle.units[battle.turn].state != "out", step.action
        for unit in battle.units.values():
            assert bool(unit.squares) == (unit.state != "out"), (step.action, unit.name)
            assert all(map(battle.field.holds, unit.squares))
            assert unit.attached is None or unit.at in battle.units[unit.attached].squares
            if unit.standing and not unit.forming and not unit.attached:
                assert len(set(unit.squares)) == formation_of(battle, unit).count, (step.action, unit.name)
            assert not is_stranded(battle, unit), (step.action, unit.name)
            assert battle.system.survivors(unit) >= 0


def test_every_position_can_be_shown(name):
    for battle in positions(name):
        system = battle.system
        for unit in battle.units.values():
            sheet, badge = system.sheet(battle, unit), system.badge(battle, unit)
            assert sheet.stats and badge.rough
            assert all(0 <= meter.left <= meter.full for meter in sheet.meters), (unit.name, sheet.meters)
            msgspec.json.encode(system.status(battle, unit))
        order = [slot.unit for slot in system.order(battle)]
        assert len(order) == len(set(order)) and set(order) <= set(battle.units)
        assert battle.turn is None or battle.turn in order
        assert set(view_of(battle, players=True).pieces) <= set(view_of(battle).pieces)


def test_time_passes_from_any_position(name):
    for battle in positions(name, 12):
        began = battle.round
        if sum(unit.state == "fighting" and not unit.bystander for unit in battle.units.values()) > 1:
            for _ in range(20 * len(battle.units)):
                battle = play.resolve(battle, turns.EndTurn(), quiet=True).battle
                if battle.round > began or battle.outcome:
                    break
            else:
                pytest.fail(f"round {began} never ends")


def test_no_action_changes_the_battle_that_it_was_given(name):
    for walk in walks(name):
        for before, action, _ in walk[::3]:
            was = saved(before)
            play.refusal(before, action)
            assert saved(before) == was


def test_a_refusal_gives_a_reason_and_comes_before_any_roll(name):
    refused = [(b, a, error) for walk in walks(name) for b, a, error in walk if isinstance(error, Refusal)]
    assert refused
    for battle, action, error in refused:
        assert str(error).endswith((".", "?"))
        assert play.refusal(battle, action) == str(error), action


def test_typing_in_the_dice_that_were_rolled_gives_the_same_battle(name):
    def apart_from_the_streams(battle):
        return [replace(unit, rolled=0) for unit in battle.units.values()], battle.settings, battle.turn

    rolled = [(before, step) for before, step in steps(name) if any(line.rolls for line in step.lines)]
    assert len(rolled) > 5
    for before, step in rolled:
        action, logged = replace(step.action, rolls=()), [roll for line in step.lines for roll in line.rolls]
        while True:
            try:
                typed = play.resolve(before, action, ask_rolls=True)
                break
            except NeedsRoll as question:
                known = logged and f": {logged[0].label}" in question.prompt
                assert known or question.pool is None, f"{question.prompt} is not in the log"
                roll = logged.pop(0) if known else None
                action = action.answered(question, roll and roll.result - roll.added)
        assert not logged
        assert apart_from_the_streams(typed.battle) == apart_from_the_streams(step.battle), action


def test_the_simulator_s_quiet_steps_are_the_same_steps(name):
    for before, step in steps(name):
        assert saved(play.resolve(before, step.action, quiet=True).battle) == saved(step.battle), step.action


def test_undo_restores_each_position_and_redo_the_last(name):
    for walk in walks(name):
        made = [(before, step) for before, _, step in walk if isinstance(step, Step)]
        history = History(made[0][0])
        for _, step in made:
            history.commit(step)
        for before, _ in made[:0:-1]:
            history.undo()
            assert saved(history.battle) == saved(before)
        while history.can_redo:
            history.redo()
        assert saved(history.battle) == saved(made[-1][1].battle)


def test_units_the_table_and_actions_survive_being_written_and_read(name):
    system = system_named(name)
    for before, step in steps(name)[::3]:
        for value in (*step.battle.units.values(), step.battle.settings):
            assert msgspec.json.decode(msgspec.json.encode(value), type=type(value)) == value
        typed = msgspec.json.decode(msgspec.json.encode(step.action))
        again = play.read_action(system, typed)
        assert saved(play.resolve(before, again).battle) == saved(step.battle)


def test_an_edit_that_changes_nothing_changes_nothing(name):
    for battle in positions(name, 8):
        for unit in battle.units.values():
            mustered = battle.system.complete_unit(unit, battle.settings, unit)
            assert battle.system.status(battle, mustered) == battle.system.status(battle, unit)


def test_forecasts_are_probabilities(name):
    seen = 0
    for battle in positions(name, 3):
        for action in offered(battle, battle.units[battle.turn]) if battle.turn else ():
            if forecast := action.forecast(battle):
                chances = [*forecast.chances, *(each for odds in forecast.targets for each in odds.chances)]
                assert all(-1e-9 <= each.chance <= 1 + 1e-9 for each in chances), action
                for odds in forecast.targets:
                    seen += 1
                    assert sum(odds.damage) == pytest.approx(1) and min(odds.damage) >= -1e-12, action
                    assert 1 - odds.damage[0] - 1e-9 <= odds.hit <= 1 + 1e-9, action
    assert seen > 10


def harm_by_the_end_of_the_round(battle, action, target):
    """Some rule sets land their blows only when everyone has acted."""
    step = play.resolve(battle, action)
    while True:
        for cue in step.cues:
            if cue.kind == "harm" and cue.unit == target:
                return -int(cue.text)
        if step.battle.round > battle.round or step.battle.outcome:
            return 0
        step = play.resolve(step.battle, turns.EndTurn())


def test_the_forecast_of_an_attack_agrees_with_its_dice(name):
    system, trials = system_named(name), 300
    troops = next(keys for keys in recruits(name) if muster_alone(system, keys).group)
    battle = new_battle(system, plain(40, 20), [troops | {"name": "Red", "side": "Red", "at": [15, 10]}])
    battle = play.resolve(battle, overrides.Add(values=troops | {"side": "Blue", "at": [16, 10]})).battle
    unit, target = battle.units.values()
    for action in (turns.Begin(), turns.TakeTurn(unit=unit.id), overrides.Modify(unit=unit.id, amount=2)):
        battle = play.resolve(battle, action).battle
    attack = system.attack(battle, battle.units[unit.id], battle.units[target.id])
    (odds,) = attack.forecast(battle).targets
    harms = [harm_by_the_end_of_the_round(replace(battle, seed=n), attack, target.id) for n in range(trials)]
    spread = sqrt(sum(chance * (harm - odds.mean) ** 2 for harm, chance in enumerate(odds.damage)))
    assert spread > 0
    assert sum(harms) / trials == pytest.approx(odds.mean, abs=4 * spread / sqrt(trials))
    assert harms.count(0) / trials == pytest.approx(odds.damage[0], abs=2 / sqrt(trials))


def test_the_computer_s_options_are_legal_and_its_scores_are_shares(name):
    seen = 0
    for battle in positions(name, 1):
        unit = battle.units.get(battle.turn)
        for option in battle.system.options(battle, unit) if unit else ():
            seen += 1
            assert option.why and play.refusal(battle, option.action) == "", option
        for enemy in battle.enemies(unit) if unit else ():
            assert 0 <= battle.system.worth(battle, unit, enemy, 1.5) <= 2
    assert seen > 10


def test_offers_are_labelled_and_ask_only_for_keys_that_their_actions_have(name):
    for battle in positions(name, 10):
        for unit in battle.units.values():
            for offer in battle.system.offers(battle, unit):
                keys = {entry.key for entry in schema.form_of(type(offer.action))}
                assert offer.label and set(offer.asks) <= keys
                assert offer.targets is None or "target" in keys
                assert type(offer.action) in play.actions_of(battle.system).values()


def test_public_lines_hold_no_secret_numbers_and_declare_whom_they_name(name):
    public = [(before, step.battle, line) for before, step in steps(name) for line in step.lines if line.public]
    assert public
    for before, after, line in public:
        words = line.public
        for id, unit in sorted((before.units | after.units).items(), key=lambda each: -len(each[1].name)):
            assert unit.name not in words or id in line.about, line
            words = words.replace(unit.name, "")
        assert not re.search(r"\d", OPEN_NUMBERS.sub("", words)), line.public


def muster_alone(system, keys):
    (unit,) = new_battle(system, plain(60, 60), [keys | {"side": "Red"}]).units.values()
    return unit


def test_every_template_musters_and_comes_back_from_its_own_keys(name):
    system = system_named(name)
    units = [muster_alone(system, keys) for keys in recruits(name)]
    assert len(units) >= 5 and any(unit.group for unit in units)
    for unit in units:
        assert muster_alone(system, schema.keys_of(unit, defaults=False)).squares == unit.squares


def test_a_unit_needs_only_a_name_and_a_side(name):
    units = [{"name": "Ash", "side": "Red"}, {"name": "Birch", "side": "Blue"}]
    result = play_out(new_battle(system_named(name), plain(12, 8), units), seed=1)
    assert result.turns > 1


def test_overwhelming_damage_ends_the_battle(name):
    battle = play.resolve(scenario(name), turns.Begin()).battle
    for id in [id for id, unit in battle.units.items() if unit.side != battle.sides[0].name] * 12:
        if battle.units[id].state != "out":
            battle = play.resolve(battle, overrides.Damage(unit=id, amount=1000)).battle
    for _ in battle.units:
        battle = battle if battle.outcome else play.resolve(battle, turns.EndTurn()).battle
    assert battle.outcome.winner == battle.sides[0].name


def test_its_shipped_battle_usually_has_a_winner(name):
    results = [play_out(scenario(name), seed=1, number=number) for number in range(1, 5)]
    assert sum(result.winner is not None for result in results) >= 3


def test_its_manual_page_names_every_key_and_action(name):
    system = system_named(name)
    pages = [*(ROOT / "docs" / "systems").glob(f"{name}*.md"), ROOT / "docs" / "heroes.md"]
    page = "".join(each.read_text(encoding="utf-8") for each in pages)
    common = {entry.key for entry in schema.form_of(Unit)}
    words = {entry.key for shape in (system.unit_type, system.settings_type) for entry in schema.form_of(shape)}
    words |= {action.__struct_config__.tag for action in system.actions}
    assert not sorted(word for word in words - common if not re.search(rf"\b{word}\b", page))


def test_a_hidden_group_that_attacks_shows_those_who_are_with_it(name):
    system = system_named(name)
    troops = next(keys for keys in recruits(name) if muster_alone(system, keys).group)
    one = {"troops": 1} if name == "many-hands" else {}
    lurking = {"side": "Red", "at": [15, 10], "hidden": True}
    units = [troops | lurking | {"name": "Red"}, one | lurking | {"name": "Captain", "attached": "Red"}]
    battle = new_battle(system, plain(40, 20), units)
    arrival = overrides.Add(values=troops | {"name": "Blue", "side": "Blue", "at": [16, 10]})
    for action in (arrival, turns.Begin(), turns.TakeTurn(unit="Red")):
        battle = play.resolve(battle, action).battle
    assert battle.unit("Captain").hidden
    battle = play.resolve(battle, system.attack(battle, battle.unit("Red"), battle.unit("Blue"))).battle
    assert not battle.unit("Red").hidden and not battle.unit("Captain").hidden
