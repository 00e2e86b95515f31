"""Names match however people type them."""

import unicodedata

# What word processors and web pages put in a name, and nobody could type.
_TYPESET = str.maketrans("‘’“”‐–—", "''\"\"---", "\xad\u200b\u200e\u200f\u2060\ufeff")


def fold(name: str) -> str:
    """A unit's or side's name without its letter case, extra spaces or way of composing accents."""
    if not name.isascii():
        name = unicodedata.normalize("NFKC", name).translate(_TYPESET)
    return " ".join(name.casefold().split())


def whose(name: str) -> str:
    """Korrag's, but Heron Lancers'."""
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def fold_key(word: str) -> str:
    """A key or keyword, in which spaces, hyphens and underscores are also all the same."""
    return fold(word.replace("_", " ").replace("-", " ")).replace(" ", "_")
