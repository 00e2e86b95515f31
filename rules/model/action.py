"""An action is one line of an action file, and the only way that a battle changes.

    class Aim(Action, frozen=True, kw_only=True, tag="aim"):
        unit: UnitKey

        def resolve(self, resolution: Resolution) -> None: ...

Every refusal comes before the first roll, so that trying an action is enough to learn if it is legal.
"""

from types import ModuleType
from typing import Annotated, Any, ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from rules.base.schema import Key, keys_of
from rules.field.squares import Square
from rules.model.charm_menu import CharmMenu
from rules.model.questions import NeedsRoll, Question
from rules.model.sheet import Forecast


class Variant(Struct, frozen=True):
    """A button that changes some keys of the action being weighed, such as how a weapon is swung."""

    label: str
    keys: dict[str, Any]
    on: bool = False
    help: str = ""


class Action(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="do"):
    rolls: Annotated[tuple[int | None, ...], Key("Rolls", "Successes rolled at the table.")] = ()
    choices: Annotated[tuple[str, ...], Key("Choices", "Answers to the rules' questions.")] = ()

    storyteller_only: ClassVar[bool] = False  # a rule set's action that acts for the enemy too

    def resolve(self, resolution: Any) -> None:
        """Each action narrows `resolution` and `battle` to the types of its own rule set."""
        raise NotImplementedError

    def forecast(self, battle: Any) -> Forecast | None:
        """The exact odds of this action, whoever's turn it is. Raises Refusal if no target is within reach."""
        return None

    @property
    def overrules(self) -> bool:
        """Whether its keys set a rule aside, which only the Storyteller may do."""
        return False

    def charm_menu(self, battle: Any) -> CharmMenu | None:
        """The Charms and the Excellency that it could take. None if its unit has none, or it makes no roll."""
        return None

    def variants(self, battle: Any) -> tuple[Variant, ...]:
        return ()

    def keys_for_click(self, battle: Any, square: Square, unit: Any) -> dict[str, Any] | None:
        """The keys that a click on the map sets. `unit` is the one clicked, or None for bare ground."""
        return None

    def area(self, battle: Any) -> Any:
        """The `Shape` to draw on the map while the action is being weighed, if it has one."""
        return None

    def as_keys(self) -> dict[str, Any]:
        """As a line of an action file."""
        return {"do": self.__struct_config__.tag} | keys_of(self, defaults=False)

    def answered(self, question: Question, answer: int | str | None) -> Self:
        if isinstance(question, NeedsRoll):
            rolled_by_wartable = (None,) * (question.index - len(self.rolls))
            return replace(self, rolls=(*self.rolls, *rolled_by_wartable, answer))
        return replace(self, choices=(*self.choices, answer))


class Offer(Struct, frozen=True):
    """Something that a unit might do, as a button.

    With `targets`, the Storyteller picks one of those units for the action's `target`. With `asks`, a form
    fills in those keys of the action. `play.offers` keeps the legal targets, and fills in `refusal`.
    """

    label: str
    action: Action
    help: str = ""
    kind: str = "other"  # or attack, command, movement, defence; the first legal attack is the usual one
    targets: tuple[str, ...] | None = None
    asks: tuple[str, ...] = ()
    refusal: str = ""
    timely: bool = False  # it suits the moment, as rising does when prone, and so comes first
    situational: bool = False  # it is left out when it is not legal, rather than shown with the reason
    click_hint: str = ""  # what a click on the map does while it is being weighed
    suited: tuple[str, ...] | None = None  # the only targets for which it is to stand ready, if not all

    def suits(self, target: str) -> bool:
        return self.suited is None or target in self.suited


def actions_in(*modules: ModuleType) -> tuple[type[Action], ...]:
    """Every action that the modules define. A base class, which is given no `tag`, is left out."""
    return tuple(
        each
        for module in modules
        for each in vars(module).values()
        if isinstance(each, type) and issubclass(each, Action) and each.__module__ == module.__name__
        if each.__struct_config__.tag != each.__name__
    )
