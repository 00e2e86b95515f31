"""Seeded play by any action with any of its keys, as a script might give them, mixed with play that makes sense."""

from rules import play
from rules.base import schema
from rules.base.errors import WartableError
from rules.field.terrain import TERRAINS
from rules.model.events import Trigger
from tests.rules.systems.random_play import recruits, some_action, some_square, with_answers

ZONES = ("north edge", "south edge", "east edge", "west edge")


class Typist:
    """Makes up keys for one unit's action. Names are mostly those of things that are there."""

    def __init__(self, rng, battle):
        self.rng, self.battle = rng, battle
        self.everyone = [*battle.units.values(), *battle.reinforcements]
        self.unit = battle.acting if battle.acting and rng.random() < 0.6 else rng.choice(self.everyone)

    def action(self, word=None):
        known = play.actions_of(self.battle.system)
        word = word or self.rng.choice(sorted(known))
        return {"do": word} | self.keys(schema.form_of(known[word]), word)

    def keys(self, entries, word=""):
        optional = [each for each in entries if not each.required and each.key not in ("rolls", "choices")]
        chosen = self.rng.sample(optional, self.rng.randint(0, min(len(optional), 3 + len(optional) // 6)))
        return {each.key: self.value(each, word) for each in (*chosen, *(each for each in entries if each.required))}

    def value(self, entry, word):
        rng, battle = self.rng, self.battle
        match entry.kind:
            case "int" | "float":
                number = rng.choice([0, 1, 1, 2, 2, 3, 5, 12, entry.minimum, entry.maximum])
                return int(max(entry.minimum, min(entry.maximum, number)))
            case "bool":
                return rng.random() < 0.6
            case "choice":
                return rng.choice(entry.choices)
            case "square":
                return list(some_square(rng, battle, self.unit.at if rng.random() < 0.8 else None))
            case "unit":
                return (self.unit if entry.key == "unit" else self.neighbour()).name
            case "side":
                return rng.choice(battle.sides).name
            case "zone":
                return rng.choice(ZONES)
            case "list":
                return [self.value(entry.item, word) for _ in range(rng.choice([0, 1, 1, 2, 2, 3]))]
            case "struct":
                return self.trigger() if entry.entries == schema.form_of(Trigger) else self.keys(entry.entries)
            case "table":
                return self.table(entry.key, word)
        return self.text(entry.key)

    def neighbour(self):
        near = [each for each in self.everyone if each.at and self.unit.at and each is not self.unit]
        near.sort(key=lambda each: abs(each.at[0] - self.unit.at[0]) + abs(each.at[1] - self.unit.at[1]))
        return self.rng.choice(near[:3] if near and self.rng.random() < 0.7 else self.everyone)

    def trigger(self):
        rng, name = self.rng, self.neighbour().name
        squares = [self.value(schema.KeyInfo("", "", "", "square"), "") for _ in range(6)]
        state = rng.choice(["out", "routing", "fleeing", "fighting"])
        soon = max(1, min(1000, self.battle.round + rng.randint(0, 1)))
        return rng.choice([{"round": soon}, {"unit": name, "state": state}, {"squares": squares}])

    def table(self, key, word):
        system = self.battle.system
        if key == "actions":
            return self.action()
        if word == "settings":
            return self.keys(schema.form_of(system.settings_type))
        keys = self.keys([each for each in schema.form_of(system.unit_type) if not each.required])
        if word == "edit":
            return keys
        named = {"name": f"Fresh {self.rng.randrange(10**4)}", "side": self.unit.side}
        return self.rng.choice(recruits(system.name)) | dict(list(keys.items())[:2]) | named

    def text(self, key):
        unit, system = self.unit, self.battle.system
        lists = [getattr(unit, kind, None) for kind in ("charms", "spells", "attacks")]
        owned = [each.name for held in lists if isinstance(held, tuple) for each in held]
        words = {
            "cost": ["", "1m", "5 m, 1 WP", "3i, 1a", "1hl", "4sm"],
            "terrain": sorted(TERRAINS),
            "meter": ["Health", "Personal", "Peripheral", "Willpower", "Anima", "Initiative", "Magnitude"],
        }
        if key == "meter" and unit.id in self.battle.units:
            words["meter"] += [each.label for each in system.sheet(self.battle, unit).meters]
        return self.rng.choice(words.get(key) or [*owned, *owned, "Smoke", "Ash"])


def any_steps(rng, now, tries):
    """Yields what the rules allow of so many tries. `now` gives the battle as it stands."""
    for _ in range(tries):
        battle, luck = now(), rng.random()
        if not battle.units:
            return
        try:
            if luck < 0.3:
                action = some_action(rng, battle)
            else:
                action = play.read_action(battle.system, Typist(rng, battle).action("event" if luck < 0.4 else None))
            step = with_answers(rng, battle, action)
        except WartableError:
            continue
        yield step
