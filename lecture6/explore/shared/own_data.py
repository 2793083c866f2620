"""The `data=` argument of the text explorers: the reader's own text, in place of the course's."""

import os
import warnings
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from lecture6.authoring.caption import short
from lecture6.data import datasets
from lecture6.data.labelled import LabelledTexts
from lecture6.data.reading.notes import option_names, suggested_option
from lecture6.data.reading.read_corpus import read_corpus
from lecture6.data.reading.read_labelled import read_labelled
from lecture6.data.split import split

T = TypeVar("T")


def built_in_once(prepare: Callable[[Any], T]) -> Callable[[Any], T]:
    """`prepare(data)`, except that all explorers share the result for None, the course's text."""
    remembered = cache(prepare)
    return lambda data: remembered(None) if data is None else prepare(data)


def labelled(
    data: Any, built_in: Callable[[str], LabelledTexts] = datasets.movie_reviews
) -> tuple[LabelledTexts, LabelledTexts]:
    """(train, dev) from a path or from what `read_labelled` returns; with None, `built_in`'s."""
    if data is None:
        return built_in("train"), built_in("dev")
    if isinstance(data, str | os.PathLike):
        data = _read(read_labelled, data)
    return split(as_labelled(data))


def as_labelled(data: Any) -> LabelledTexts:
    """Anything that has `texts` and `labels`, as `read_labelled` would return it."""
    if isinstance(data, LabelledTexts):
        return data
    if not (hasattr(data, "texts") and hasattr(data, "labels")):
        kind = type(data).__name__
        raise ValueError(f"data was a {kind}; expected a path, or read_labelled(path).")
    names = getattr(data, "label_names", {})
    return LabelledTexts(list(data.texts), list(data.labels), label_names=names)


def two_classes(data: Any) -> tuple[LabelledTexts, LabelledTexts, str]:
    """(train, dev, a note). With more than two classes, the largest stands against the rest."""
    train, dev = labelled(data)
    classes = sorted(set(train.labels))
    if len(classes) < 2:
        raise ValueError(f"data has only one class, {classes[0]!r}; expected two or more.")
    if len(classes) == 2:
        one, other, note = classes[1], train.name(classes[0]), ""
    else:
        one, other = max(classes, key=train.labels.count), "the rest"
        note = f"A sigmoid has two classes, so this is “{short(train.name(one))}” against the rest."
    names = {0: other, 1: train.name(one)}
    train, dev = (
        LabelledTexts(part.texts, [int(label == one) for label in part.labels], label_names=names)
        for part in (train, dev)
    )
    return train, dev, note


def sentences(data: Any) -> tuple[list[list[str]], list[list[str]]]:
    """(train, dev) from a path or from what `read_corpus` returns; with None, the addresses."""
    if data is None:
        return datasets.addresses("train"), datasets.addresses("dev")
    if isinstance(data, str | os.PathLike):
        data = _read(read_corpus, data)
    if not isinstance(data, list | tuple) or any(isinstance(s, str) for s in data):
        raise ValueError(f"data was {repr(data)[:60]}; expected a path, or read_corpus(path).")
    if len(data) < 2:
        raise ValueError(f"data has {len(data)} sentence(s); it needs two or more, to test on one.")
    # The last tenth, in one piece: neighbouring sentences are too alike for a fair test.
    cut = len(data) - max(1, len(data) // 10)
    return list(data[:cut]), list(data[cut:])


def _read(reader: Callable[..., Any], path: str | os.PathLike[str]) -> Any:
    """An explorer takes none of a reader's options, so its messages say where to put them."""

    def advised(message: object) -> str:
        option = suggested_option(str(message), option_names(reader))
        if not option:
            return str(message)
        name = reader.__name__
        return (
            f"{message} In an explorer, write data={name}({os.fspath(path)!r}, {option}), "
            f"after: from lecture6 import {name}"
        )

    try:
        with warnings.catch_warnings(record=True, action="always") as caught:
            data = reader(path)
    except ValueError as error:
        raise ValueError(advised(error)) from None
    for warning in caught:
        warnings.warn(advised(warning.message), warning.category, stacklevel=3)
    return data
