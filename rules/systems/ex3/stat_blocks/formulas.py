"""Foundry's formulas, such as `essence + 2` or `(stamina /> 2) cap 3`. They are parsed, and never run."""

import ast
import operator
import re
from collections.abc import Callable

from rules.systems.ex3.stat_blocks.actor import Rating

LONGEST = 200
# Each of Foundry's own operators borrows one of Python's that binds as tightly.
_SPELLINGS = {"/>": "/", "/<": "//", "|": "<<", "cap": ">>"}
_OPERATORS: dict[type[ast.operator], Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda left, right: -(-left // right),
    ast.FloorDiv: operator.floordiv,
    ast.LShift: max,
    ast.RShift: min,
}
_TOKEN = re.compile(r"[a-z]+|[0-9]+|/[<>]|[-+*|()]")


def work_out(formula: str, rating: Rating) -> int | None:
    """None if it cannot be read, or needs more than the actor's ratings, such as the target's or the dice."""
    formula = formula.lower()
    if len(formula) > LONGEST or _TOKEN.sub("", formula).strip():
        return None
    source = " ".join(_SPELLINGS.get(token, token) for token in _TOKEN.findall(formula))
    try:
        return _value(ast.parse(source, mode="eval").body, rating)
    except (SyntaxError, ValueError, ZeroDivisionError):
        return None


def _value(node: ast.expr, rating: Rating) -> int:
    match node:
        case ast.Constant(value=int(number)):
            return number
        case ast.Name(id=name) if (dots := rating(name)) is not None:
            return dots
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            return _value(operand, rating) * (-1 if isinstance(sign, ast.USub) else 1)
        case ast.BinOp(left=left, op=sign_between, right=right) if type(sign_between) in _OPERATORS:
            return _OPERATORS[type(sign_between)](_value(left, rating), _value(right, rating))
    raise ValueError
