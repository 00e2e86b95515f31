"""Long work reports its progress. To cancel it, raise from the report: nothing is left half written."""

from collections.abc import Callable

Progress = Callable[[float, str], None]  # the share done, and what is being done


def silent(share: float, doing: str) -> None:
    return None
