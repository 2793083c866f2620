"""Reading what is typed in a card's box: 0.57, 0,57, 4/30, 57% or -log(0.8).

The text is parsed, and the arithmetic is done here. Nothing is ever run as code.
"""

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Callable, Sequence

LONGEST = 200  # characters
_EXAMPLES = "Type a number, or arithmetic such as 4/30, 57% or -log(0.8)."
_CONSTANTS = {"e": math.e, "pi": math.pi}
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "log": math.log, "ln": math.log, "log2": math.log2, "log10": math.log10,
    "exp": math.exp, "sqrt": math.sqrt, "tanh": math.tanh,
}  # fmt: skip
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv,
    ast.Pow: math.pow, ast.USub: operator.neg, ast.UAdd: operator.pos,
}  # fmt: skip
_SIGNS = {"−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "⁄": "/", "^": "**", "√": " sqrt "}
_NUMBER = re.compile(
    r"(?<![\w.])(\d{1,3}(?: \d{3})+(?!\d)[\d.,]*|[.,]?\d[\d.,]*)(e[+-]?\d+)?( ?%)?"
)

# What has two readings is refused, which costs the student nothing.
_AMBIGUOUS = {
    r"(log\d*|ln|exp|sqrt|tanh) +([\d.,]+%?(?![\d.,]) *(\*\*|\(|[*/](?! *(log|ln)))|1 *[-+])": (
        "Put brackets round all that the function applies to, as in -log(1/4)."
    ),
    r"log\([^()]*\d(?<!\b0), *(\d\d?|e)\)": (
        "For another base, write log2(8) or log(8)/log(2). For a decimal, write log(8.2)."
    ),
}
_NO_TIMES = re.compile(r"[\d)] *(\(|x|ln|log|exp|sqrt|tanh|e *\*\*)|\) *[\d.]")


def read_numbers(text: str, like: Sequence[float]) -> list[float]:
    """As many numbers as `like` has, or a ValueError that tells the student what to change.

    1,386 is a decimal in Berlin and a whole number in London. It is read as a decimal unless the
    number in `like` is a count of 100 or more, or passes 1,000. Likewise 1.386 alone is a whole
    number if that is a count of 1,000 or more. The card repeats what was read.
    """
    if len(text) > LONGEST:
        raise ValueError(f"That is over {LONGEST} characters. {_EXAMPLES}")
    if not text.strip():
        raise ValueError(f"The box is empty. {_EXAMPLES}")
    parts = _split(_in_ascii(text), len(like))
    return [_read(part.strip(), near) for part, near in zip(parts, like, strict=True)]


def _in_ascii(text: str) -> str:
    text = re.sub("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", r"^\g<0>", text)  # or 10² would become 102
    text = re.sub(r"(\d*)([¼-¾⅐-⅞])", r"(0\1+\2)", text)
    text = unicodedata.normalize("NFKC", text).lower().translate(str.maketrans(_SIGNS))
    text = re.sub(r"(^|(?<=[,;\s]))([^\W\d]\w*\s*)?[=≈]", " ", text)  # as in w = 0.5, b = 2
    return re.sub(r"\b(np|math)\.|(?<=\d)_(?=\d)", "", text).strip()


def _split(text: str, count: int) -> list[str]:
    if count == 1:
        return [text.replace("[", "(").replace("]", ")")]
    text = re.sub(r"^\(([^()]*)\)$", r"\1", re.sub(r"[\[\]]", "", text)).strip(" ,;")
    text = re.sub(r"([,;]?) +(and|&) +", lambda found: f"{found[1] or ','} ", text)
    for separator in (";", r",\s+", r"\s+", ","):
        if len(parts := re.split(separator, text)) == count:
            return parts
    if (given := len(re.split(r",\s+", text))) > 1:
        raise ValueError(f"You gave {given} numbers, and the answer has {count}.")
    raise ValueError(f"The answer has {count} numbers. Put a comma and a space between them.")


def _read(text: str, near: float) -> float:
    thousands = abs(near) >= (100 if near == round(near) else 1000)
    for pattern, advice in _AMBIGUOUS.items():
        if re.search(pattern, text):
            raise ValueError(f"That can be read in two ways. {advice}")
    if near == round(near) and near >= 1000 and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):
        text = text.replace(".", "")
    try:
        plain = _NUMBER.sub(lambda found: _bracketed(found, thousands), text)
        value = _value(ast.parse(plain, mode="eval").body)
    except (SyntaxError, KeyError, MemoryError):
        times = "Put * between the things that you multiply, as in 2*(3 + 1)."
        advice = times if _NO_TIMES.search(re.sub(r"log\d+", "log", text)) else _EXAMPLES
        raise ValueError(f"“{text}” cannot be read as a number. {advice}") from None
    except (ArithmeticError, ValueError):
        value = math.nan
    if not math.isfinite(value):
        raise ValueError(f"“{text}” has no finite value. Does it divide by 0, or take log 0?")
    return value


def _bracketed(found: re.Match[str], thousands: bool) -> str:
    """A number as Python writes it. The brackets make `log 4` a call."""
    digits = found[1].replace(" ", "")
    grouped = re.fullmatch(r"[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*((?!\1)[.,]\d*)?", digits)
    if grouped and (grouped[2] or grouped[3] or (thousands and grouped[1] == ",")):
        digits = digits.replace(grouped[1], "")
    if len(re.findall("[.,]", digits)) > 1:
        raise SyntaxError
    return f"({float(digits.replace(',', '.') + (found[2] or ''))!r}{'/100' if found[3] else ''})"


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(float() | int() as number) if not isinstance(number, bool):
            return float(number)
        case ast.Name(name):
            return _CONSTANTS[name]
        case ast.UnaryOp(sign, operand):
            return _OPERATORS[type(sign)](_value(operand))
        case ast.BinOp(left, sign, right):
            return _OPERATORS[type(sign)](_value(left), _value(right))
        case ast.Call(ast.Name(name), [argument], []):
            return _FUNCTIONS[name](_value(argument))
    raise SyntaxError
