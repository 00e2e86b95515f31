"""The dialogs that several panels open. Each is imported on first use, since a battle's first frame needs none."""

from game.session.session import Session
from game.ui.kit.screen import Host, Screen
from rules.model.action import Offer


def action_dialog(app: Host, session: Session, offer: Offer, target: str = "") -> Screen:
    from game.ui.battle.action_dialog import ActionDialog

    return ActionDialog(app, session, offer, target)


def summary_dialog(app: Host, session: Session) -> Screen:
    from game.ui.battle.summary_dialog import SummaryDialog

    return SummaryDialog(app, session)


def take_offer(app: Host, session: Session, offer: Offer) -> None:
    """Submits its action, after asking for any keys that it needs."""
    if offer.asks:
        app.push(action_dialog(app, session, offer))
    else:
        session.submit(offer.action)
