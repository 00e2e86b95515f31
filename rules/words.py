"""Small pieces of English for the log and for refusals."""

from rules.field.squares import Square


def counted(count: int, noun: str, plural: str = "") -> str:
    """Such as "1 square" or "1,200 squares"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def successes(count: int) -> str:
    return counted(count, "success", "successes")


def written(square: Square) -> str:
    """As it is typed in a file."""
    return f"[{square[0]}, {square[1]}]"


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the capitals of any name among them."""
    return words[:1].upper() + words[1:]
