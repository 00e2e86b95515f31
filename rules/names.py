"""Names match however people type them."""

import unicodedata


def fold(name: str) -> str:
    """A unit's or side's name without its letter case, extra spaces or way of composing accents."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def fold_key(word: str) -> str:
    """A key or keyword, in which spaces, hyphens and underscores are also all the same."""
    return fold(word.replace("_", " ").replace("-", " ")).replace(" ", "_")
