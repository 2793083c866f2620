"""Choosing which column holds the texts, and which the labels."""

import re
from numbers import Integral

from lecture6._support.wording import quoted, some
from lecture6.data.reading.limits import MOST
from lecture6.data.reading.notes import Notes
from lecture6.data.reading.table import LABEL_NAMES, NUMBER_OR_DATE, TEXT_NAMES, Table, fold, mostly

_ID_NAME = re.compile(r"(?i:(.*[ _.])?(id|idx|index|uuid)|unnamed: \d+)|.*[a-z]I[dD]")
_STAMP = re.compile(
    r"(?i)\d{1,4}[-/.]\d\d?[-/.]\d{1,4}([ t,]+\d\d?:\d\d.{0,20})?|\d\d?:\d\d.{0,10}"
    r"|\w{3} \w{3} \d\d \d\d:.{0,20}|[^\s@]+@[^\s@]+|https?://\S+|(?=.*\d)[-\da-f]{16,}"
)


def choose_columns(
    table: Table, text: str | int | None, label: str | int | None, notes: Notes
) -> tuple[int, int]:
    """The positions of the text and the label. What the user did not name is worked out."""
    at_text, at_label = _find(table.names, "text", text), _find(table.names, "label", label)
    if at_text is None:
        at_text = _choose("text", table, at_label, notes)
    if at_label is None:
        at_label = _choose("label", table, at_text, notes)
    if at_text == at_label:
        raise ValueError(f"text and label are both {table.title(at_text)}; expected two columns.")
    notes.append(f"Texts are from {table.title(at_text)}, labels from {table.title(at_label)}.")
    return at_text, at_label


def is_like_an_id(different: int, total: int) -> bool:
    """Are there too few rows to each value for the values to be classes?"""
    return different > max(3, 0.8 * total)


def _find(names: list[str], argument: str, value: str | int | None) -> int | None:
    """The position of a column that the user named or numbered."""
    if value is None:
        return None
    if isinstance(value, Integral) and not isinstance(value, bool):
        if -len(names) <= int(value) < len(names):
            return int(value) % len(names)
    elif isinstance(value, str):
        found = [i for i, name in enumerate(names) if name == value]
        found = found or [i for i, name in enumerate(names) if fold(name) == fold(value)]
        if len(found) == 1:
            return found[0]
        if found:
            raise ValueError(f"Columns {some(found)} are all called {value!r}. Give a position.")
    expected = f"a position from 0 to {len(names) - 1}"
    if any(names):
        expected = f"one of {quoted(*filter(None, names))}, or {expected}"
    raise ValueError(f"{argument} was {value!r}; expected {expected}.")


def _choose(argument: str, table: Table, taken: int | None, notes: Notes) -> int:
    """The column called "text" or "label", or the only one that fits, or has a telling name."""
    names = table.names
    # Rows that a stray delimiter has shifted would mislead, and a sample is enough.
    rows = [row for row in table.rows if len(row.cells) <= len(names)] or table.rows
    sample = Table(rows[:: 1 + len(rows) // 20_011])
    columns = {i: values for i in range(len(names)) if i != taken and (values := sample.column(i))}
    fitting, usual_names, content = _ROLES[argument]
    candidates = [i for i in columns if fold(names[i]) == argument] or fitting(names, columns)
    if not candidates:
        raise ValueError(
            f"Found no column of {argument}s: none holds {content}. It has "
            f"{some([table.title(i) for i in range(len(names))])}. Choose one with {argument}=."
        )
    if len(candidates) == 1:
        return candidates[0]
    unique = {i: names[i] for i in candidates[:50] if names[i] and names.count(names[i]) == 1}
    ways = {i: f"{argument}={unique.get(i, i)!r}" for i in candidates}
    named = [i for i in candidates if _is_called(usual_names, names[i])]
    if len(named) != 1:
        choices = some(list(ways.values()))
        raise ValueError(f"Several columns could hold the {argument}s. Pass one of: {choices}.")
    rest = some([way for i, way in ways.items() if i != named[0]])
    notes.append(f"Chose the {argument} column by its name. You could also pass {rest}.")
    return named[0]


def _text_candidates(names: list[str], columns: dict[int, list[str]]) -> list[int]:
    """Columns with a lot of different writing in them."""
    amounts = {
        i: sum(map(len, set(values)))
        for i, values in columns.items()
        if not (_ID_NAME.fullmatch(names[i]) or fold(names[i]) == "label")
        and not (mostly(NUMBER_OR_DATE, values) or mostly(_STAMP, values))
    }
    most = max(amounts.values(), default=0)
    varied = [i for i in amounts if not _could_be_labels(columns[i])]
    named = [i for i in varied or amounts if _is_called(TEXT_NAMES, names[i])]
    if any(amounts[i] > most / 3 for i in named):
        return [i for i in named if amounts[i] > most / 10]
    long = [i for i in varied or amounts if amounts[i] > most / 3]
    return long or [i for i in amounts if amounts[i] == most]


def _label_candidates(names: list[str], columns: dict[int, list[str]]) -> list[int]:
    """Columns with a few values, used again and again."""
    if len(columns) == 1:
        return list(columns)
    found = [
        i
        for i, values in columns.items()
        if _could_be_labels(values) and not mostly(_STAMP, values)
        if not _ID_NAME.fullmatch(names[i]) or LABEL_NAMES.match(names[i].lower())
    ]
    # An unfit column may still be the one meant. Choosing it lets the user hear what is wrong.
    named = [i for i in columns if _is_called(LABEL_NAMES, names[i])]
    constant = [i for i, values in columns.items() if len(set(values)) == 1]
    if named and set(named) <= set(constant):
        return named
    return found or named or constant[:1]


def _could_be_labels(values: list[str]) -> bool:
    different = len({value.casefold() for value in values})
    fits = 2 <= different <= MOST["classes"] and different < len(values)
    return fits and not is_like_an_id(different, len(values))


def _is_called(pattern: re.Pattern[str], name: str) -> bool:
    """Go by the last word, as in "airline_sentiment" and "reviewText"."""
    words = re.split(r"[\W_]+|(?<=[a-z])(?=[A-Z])", name)
    return bool(pattern.fullmatch(words[-1].casefold()))


# For each argument: the columns that could be it, the names that settle a tie, and what it holds.
_ROLES = {
    "text": (_text_candidates, re.compile("text"), "writing"),
    "label": (_label_candidates, LABEL_NAMES, "two or more classes that repeat, unlike an id"),
}
