"""Lengths on the table, as people read them off a ruler."""

import re
from fractions import Fraction

from rules.base.errors import BadInput

INCH = 2.54  # centimetres
_UNITS = {"in": 1, "inch": 1, "inches": 1, '"': 1, "”": 1, "cm": 1 / INCH, "mm": 0.1 / INCH}
_LENGTH = re.compile(r"(\d{1,6}(?:\.\d{0,6})?|\.\d{1,6})??[ -]*(\d{1,2}/[1-9]\d?)? *([^\d /.]*)")


def inches_from(typed: str, metric: bool) -> float:
    """Such as `20.5`, `20 1/2`, `55"` or `25 mm`."""
    found = _LENGTH.fullmatch(typed.strip().lower().replace(",", "."))
    whole, part, unit = found.groups() if found else (0, 0, "")
    length = float(whole or 0) + float(Fraction(part or 0))
    if inches := length * _UNITS.get(unit or ("cm" if metric else "in"), 0):
        return inches
    raise BadInput(f'"{typed[:40]}" is not a length. Type a number, such as 25.4 or 20 1/2.')


def format_length(inches: float, metric: bool) -> str:
    return f"{inches * INCH:.4g} cm" if metric else f"{inches:.4g} inch{'es' * (inches != 1)}"
