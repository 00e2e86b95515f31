"""Numbers as people write them: 1,200 and 1 200 are plain, but 3.000 is three or three thousand."""

import re

from rules.base.errors import BadInput

_GROUPED = r"[+-]?[1-9]\d{0,2}(?:[,'’\s]\d{3})+"
_POINTED = r"[+-]?[1-9]\d{0,2}(?:\.\d{3})+"


def typed_float(text: str) -> float | str:
    """A parser's `parse_float`. Text such as 3.000 stays text, since only its key can say what it means."""
    return text if re.fullmatch(_POINTED, text) else float(text)


def plain_number(text: str, whole: bool, largest: float) -> str:
    """The number in a form that `float` reads. Raises BadInput if it has two readings."""
    text = text.strip().replace("\N{MINUS SIGN}", "-")
    digits = re.sub(r"[^\d-]", "", text)
    if whole and re.fullmatch(_GROUPED, text):
        return digits
    if whole and re.fullmatch(_POINTED, text) and abs(float(digits)) <= largest:
        small = re.fullmatch(r"(.?\d+)\.000", text)
        either = f"is ambiguous. Write {digits} or {small[1]}" if small else f"should be written {digits}"
        raise BadInput(f'"{text}" {either}, with no point.')
    if not whole and re.fullmatch(r"[+-]?\d{1,9},\d{1,9}", text):
        raise BadInput(f'"{text}" has a comma. Write {text.replace(",", ".")} if that is meant.')
    return text


def number_advice(line: str) -> str:
    """How to fix a line of TOML or JSON that cannot be parsed, if a number in it is the likely cause."""
    if found := re.search(rf"[=:]\s*({_GROUPED}|{_POINTED}\.\d{{3}})\s*(?:$|[,}}#])", line):
        return f"Write {re.sub(r'[^0-9-]', '', found[1])}, with nothing between the digits"
    if found := re.search(r"[=:]\s*(-?\d{1,9}),(\d{1,2})\s*(?:$|[,}#])", line):
        return f"Write {found[1]}.{found[2]}, with a point"
    return ""
