"""Saving and loading models.

A file is a ZIP archive of `model.json` and numbered `.npy` arrays. Nothing in it is pickled, and
it can name only the classes listed here, so loading a file never runs code from it.
"""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from lecture6._support.inputs import Array
from lecture6._support.model import Model, settings_in_force
from lecture6._support.writing import write_whole
from lecture6._support.zips import unzipped, zipped
from lecture6.classifiers.logistic import LogisticRegression
from lecture6.classifiers.mlp import MLP
from lecture6.classifiers.naive_bayes import NaiveBayes
from lecture6.classifiers.softmax import SoftmaxRegression
from lecture6.classifiers.text_classifier import TextClassifier
from lecture6.data.reading.files import as_path
from lecture6.language_models.counts import CountNGram, Table
from lecture6.language_models.mixture import Mixture
from lecture6.language_models.neural import NeuralNGram
from lecture6.text.features import TextFeatures
from lecture6.text.vocabulary import Vocabulary

__all__ = ["load", "save"]

FORMAT, VERSION = "lecture6 model", 3
MOST_BYTES = 2_000_000_000  # once unpacked
ADDED_IN_2 = {"idf": None, "columns_": None, "tokeniser": 1}  # what version 1 did not store
CLASSIFIERS = LogisticRegression, SoftmaxRegression, NaiveBayes, MLP, TextClassifier
LANGUAGE_MODELS = CountNGram, NeuralNGram, Mixture
MODELS = {kind.__name__: kind for kind in (*CLASSIFIERS, *LANGUAGE_MODELS, TextFeatures)}
# Labels that JSON lacks are kept as their own text. A datetime is a date too, so it comes first.
AS_TEXT: dict[type, Any] = {
    datetime: datetime.fromisoformat,
    date: date.fromisoformat,
    time: time.fromisoformat,
    Decimal: Decimal,
    Fraction: Fraction,
}


def save(model: Model, path: str | os.PathLike[str]) -> None:
    """Write a fitted model to `path`. A model already there is replaced whole, or not at all."""
    if not isinstance(model, Model):
        raise ValueError(f"model was {repr(model)[:60]}; expected a model. Call save(model, path).")
    path = as_path(path)
    if path.is_dir() or not path.parent.is_dir():
        raise ValueError(f"path was {str(path)!r}; expected a file name in a folder that exists.")
    if path.is_file() and not _may_be_replaced(path):
        raise FileExistsError(f"{path} exists, and is not a saved model. Choose another name.")
    arrays: list[Array] = []
    header = {"format": FORMAT, "version": VERSION, "model": _pack(model, arrays)}
    files = {"model.json": json.dumps(header).encode()}
    for number, array in enumerate(arrays):
        np.save(buffer := BytesIO(), array, allow_pickle=False)
        files[f"{number}.npy"] = buffer.getvalue()
    if sum(map(len, files.values())) > MOST_BYTES:
        raise ValueError(f"The model is over {_limit()}. Fit it with fewer features or words.")
    write_whole(path.resolve(), zipped(files))  # through a link, to the file itself


def load(path: str | os.PathLike[str]) -> Any:
    """The model that `save` wrote to `path`."""
    path = as_path(path)
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"{path} is not a lecture6 model: it is over {_limit()}.")
    data = path.read_bytes()
    damaged = f"{path} is damaged, or is not a lecture6 model"
    try:
        files, faults = unzipped(data, MOST_BYTES)
        if faults:
            raise ValueError(min(faults.values()))
        header = json.loads(files.get("model.json", "{}"))
        if header.get("format") != FORMAT:
            raise ValueError("expected a file written by lecture6.save")
        if header["version"] <= VERSION:
            return _unpack(header["model"], files)
    except OverflowError:
        raise ValueError(f"{damaged}: unpacked, it is over {_limit()}.") from None
    except MemoryError:
        raise
    except Exception as error:  # damage shows as almost any error of zipfile, zlib, json or NumPy
        raise ValueError(f"{damaged} ({error}). Copy or save it again.") from error
    raise ValueError(
        f"{path} was saved by a newer lecture6, in format {header['version']}; this one reads "
        f"up to format {VERSION}. Upgrade lecture6."
    )


def _limit() -> str:
    return f"the limit of {MOST_BYTES / 1e6:,g} MB"


def _may_be_replaced(path: Path) -> bool:
    """Is it empty, or a model, even a damaged one? A zip names its first member at byte 30."""
    with path.open("rb") as file:
        start = file.read(40)
    return not start or start[30:] == b"model.json"


def _pack(value: Any, arrays: list[Array]) -> Any:
    """`value` as JSON, in which {kind: contents} stands for what JSON lacks. Adds to `arrays`."""

    def each(values: Any) -> list[Any]:
        return [_pack(item, arrays) for item in values]

    if isinstance(value, np.generic):
        value = value.item()
    match value:
        case None | bool() | int() | float() | str():
            return value
        case list():
            return each(value)
        case Table():
            return {"table": each(value)}
        case tuple() | range():
            return {"tuple": each(value)}
        case Mapping() if all(isinstance(key, str) for key in value):
            return {"dict": {name: _pack(item, arrays) for name, item in value.items()}}
        case Mapping():  # JSON would turn the keys into text
            return {"pairs": each(map(list, value.items()))}
        case np.ndarray() if value.dtype == object:
            return {"objects": each(value)}
        case np.ndarray():
            arrays.append(value)
            return {"array": len(arrays) - 1}
        case bytes():
            return {"bytes": list(value)}
        case timedelta():
            return {"timedelta": [value.days, value.seconds, value.microseconds]}
        case Vocabulary():
            return {"vocabulary": value.words}
        case Model() if MODELS.get(type(value).__name__) is type(value):
            learned = {name: getattr(value, name) for name in value._learned}
            return {type(value).__name__: each([settings_in_force(value), learned])}
        case Model():
            raise ValueError(f"model was a {type(value).__name__}; expected one of {list(MODELS)}.")
    if callable(value):
        name = getattr(value, "__name__", repr(value))
        raise ValueError(
            f"The model needs your function {name}, and a saved model holds no code, so that it "
            "is safe to open. Keep the function in a .py file and fit the model again when you "
            f"need it; or store the model with pickle.dump, and define {name} (with def) before "
            "pickle.load."
        )
    for kind in AS_TEXT:
        if isinstance(value, kind):
            return {kind.__name__: str(value)}
    raise ValueError(
        f"The model holds {repr(value)[:60]}, and a {type(value).__name__} cannot be saved. "
        "Use text, numbers or dates for labels and settings."
    )


def _unpack(value: Any, files: dict[str, bytes]) -> Any:
    """The reverse of `_pack`."""
    if isinstance(value, list):
        return [_unpack(item, files) for item in value]
    if not isinstance(value, dict):
        return value
    [(kind, contents)] = value.items()
    if kind == "dict":
        return {name: _unpack(item, files) for name, item in contents.items()}
    if kind == "array":
        return np.load(BytesIO(files.pop(f"{contents}.npy")), allow_pickle=False)
    contents = _unpack(contents, files)
    if kind in MODELS:
        settings, learned = contents
        model = MODELS[kind](**settings)
        for name in model._learned:
            setattr(model, name, (ADDED_IN_2 | learned)[name])
        _restore_labels(model)
        return model
    readers = {
        "table": lambda columns: Table(*columns),
        "tuple": tuple,
        "pairs": dict,
        "bytes": bytes,
        "objects": lambda items: np.fromiter(items, object),
        "timedelta": lambda parts: timedelta(*parts),
        "vocabulary": Vocabulary,
        **{label.__name__: read for label, read in AS_TEXT.items()},
    }
    return readers[kind](contents)


def _restore_labels(model: Any) -> None:
    """Version 2 stored the labels in `class_weight` as text, so that 1 became "1"."""
    weights = getattr(model, "class_weight", None)
    if isinstance(weights, dict) and not isinstance(model.classes_[0], str):
        with suppress(TypeError, ValueError):  # they were not numbers written as text
            model.class_weight = {json.loads(label): weight for label, weight in weights.items()}
