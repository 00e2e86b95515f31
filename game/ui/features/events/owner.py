"""What the dialogs for events need of the screen that opens them."""

from collections.abc import Sequence
from typing import Protocol

from game.ui.kit.screen import Host
from game.ui.shell.viewport import Viewport
from rules.model.action import Action
from rules.model.battle import Battle
from rules.model.events import Event


class EventOwner(Protocol):
    """A battle in play, or a scenario being painted."""

    app: Host

    @property
    def battle(self) -> Battle: ...

    @property
    def events(self) -> Sequence[Event]: ...

    @property
    def viewport(self) -> Viewport: ...

    def submit(self, action: Action) -> None: ...
