"""Tables kept as JSON or JSON Lines, in each layout that pandas writes."""

import json
import re
from typing import Any

from lecture6._support.wording import quoted
from lecture6.data.reading.limits import check_limit
from lecture6.data.reading.notes import Notes
from lecture6.data.reading.table import Row, Table, known_roles, repeats

# Numbers keep their spelling, and NaN is a missing value.
_DECODER = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False
)
_SPLIT = re.compile(r"(?i)(\w+_)?(train(ing)?|dev|e?val(id|idation)?|test(ing)?)(_?(set|data))?")


def json_table(text: str, notes: Notes) -> Table:
    """Raises json.JSONDecodeError if the text is neither JSON nor JSON Lines."""
    check_limit(cells=sum(map(text.count, ",[{")), rows=text.count("{") // 2)
    try:
        value = _DECODER.decode(text)
    except json.JSONDecodeError:
        found = {n: _record(line) for n, line in enumerate(text.split("\n"), 1) if line.strip()}
        broken = [n for n, record in found.items() if record is None]
        if 2 * len(broken) >= len(found):
            raise
        notes.append("Read JSON Lines.")
        notes.left_out("line", broken, "of broken JSON")
        return _table({n: record for n, record in found.items() if record is not None}, "line")
    notes.append("Read JSON.")
    splits = _splits(value)
    if len(splits) > 1:
        notes.alert(
            f"Joined {quoted(*splits)} into one table. To keep them apart, save each alone."
        )
    records = [record for part in splits.values() or [value] for record in _records(part)]
    return _table(dict(enumerate(records, 1)), "record")


def _splits(value: Any) -> dict[str, Any]:
    """The parts of {"train": rows, "test": rows}, whose keys are not labels. Otherwise {}."""
    items = value.items() if isinstance(value, dict) else ()
    parts = {name: part for name, part in items if part and isinstance(part, list | dict)}
    named = {name: part for name, part in parts.items() if _SPLIT.fullmatch(name)}
    if named == parts:
        return parts
    if len(named) > 1 and all(isinstance(row, list) for part in named.values() for row in part):
        raise ValueError(f"It holds several tables ({quoted(*parts)}). Save one on its own.")
    # Under other names, rows differ from texts cut into words: they have spaces, and labels.
    rows = [row for part in parts.values() for row in part]
    if not all(isinstance(row, list) and len(row) == len(rows[0]) for row in rows):
        return {}
    columns = [list(map(_cell, column)) for column in zip(*rows, strict=True)]
    has_texts = any(" " in cell for column in columns for cell in column)
    return parts if has_texts and any(map(repeats, columns)) else {}


def _record(line: str) -> Any:
    try:
        value = _DECODER.decode(line.rstrip(", "))
    except json.JSONDecodeError:
        return None
    return value if isinstance(value, dict | list) else None


def _records(value: Any) -> list[Any]:
    """One dict or list for each row."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        names = list(map(_cell, value["columns"]))
        return [dict(zip(names, _records(row), strict=False)) for row in value["data"]]
    inner = [k for k, v in value.items() if v and isinstance(v, list) and isinstance(v[0], dict)]
    if len(inner) > 1:
        raise ValueError(f"It holds several tables ({quoted(*inner)}). Save one on its own.")
    if inner:
        return value[inner[0]]
    parts = list(value.values())
    if all(isinstance(part, list) for part in parts):
        is_even = len(set(map(len, parts))) <= 1
        has_labels = any(repeats(list(map(_cell, part))) for part in parts)
        if not (known_roles(list(value)) or (is_even and has_labels)):
            return [{"text": text, "label": label} for label in value for text in value[label]]
        if not is_even:
            raise ValueError(f"Its lists ({quoted(*value)}) differ in length. Make them match.")
        return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)]
    if all(isinstance(part, dict) for part in parts):
        keys = dict.fromkeys(key for part in parts for key in part)
        # The rows are on the side whose keys are numbers, or failing that, on the longer side.
        outer, within = ((all(map(str.isdigit, side)), len(side)) for side in (value, keys))
        if outer >= within:
            return parts
        check_limit(cells=len(keys) * len(parts))
        return [{name: part.get(key) for name, part in value.items()} for key in keys]
    if known_roles(list(value)) and len(value) < 20:
        return [value]
    return [{"text": text, "label": label} for text, label in value.items()]


def _table(records: dict[int, Any], unit: str) -> Table:
    check_limit(rows=len(records))
    if not any(isinstance(record, dict) for record in records.values()):
        return Table([Row(n, list(map(_cell, _records(r)))) for n, r in records.items()], unit)
    flat = {n: _flat(r) if isinstance(r, dict) else {} for n, r in records.items()}
    names = list(dict.fromkeys(name for record in flat.values() for name in record))
    check_limit(cells=len(names) * len(flat))
    rows = [Row(n, [record.get(name, "") for name in names]) for n, record in flat.items()]
    return Table(rows, unit, names)


def _flat(record: dict[str, Any], prefix: str = "") -> dict[str, str]:
    """{"user": {"name": …}} gives the column "user.name"."""
    cells = {}
    for key, value in record.items():
        name = prefix + _cell(key)
        cells.update(_flat(value, f"{name}.") if isinstance(value, dict) else {name: _cell(value)})
    return cells


def _cell(value: Any) -> str:
    if isinstance(value, list):
        return " ".join(map(_cell, value))
    if isinstance(value, str):  # NUL and half an emoji are legal JSON, but could never be printed
        return value.replace("\0", "").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return "" if value is None else json.dumps(value)
