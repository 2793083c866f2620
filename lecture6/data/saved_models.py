"""Saving and loading models.

A file is a ZIP archive of `model.json` and numbered `.npy` arrays. Nothing in it is pickled, and
it can name only the classes listed here, so loading a file never runs code from it.
"""

import json
import os
import zipfile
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
from lecture6.classifiers.logistic import LogisticRegression
from lecture6.classifiers.mlp import MLP
from lecture6.classifiers.naive_bayes import NaiveBayes
from lecture6.classifiers.softmax import SoftmaxRegression
from lecture6.classifiers.text_classifier import TextClassifier
from lecture6.language_models.counts import CountNGram, Table
from lecture6.language_models.mixture import Mixture
from lecture6.language_models.neural import NeuralNGram
from lecture6.text.features import TextFeatures
from lecture6.text.vocabulary import Vocabulary

__all__ = ["load", "save"]

FORMAT, VERSION = "lecture6 model", 2
ADDED_IN_2 = {"idf": None, "columns_": None, "tokeniser": 1}  # what version 1 did not store
MODELS: dict[str, type[Model]] = {
    kind.__name__: kind
    for kind in (
        *(LogisticRegression, SoftmaxRegression, NaiveBayes, MLP, TextFeatures, TextClassifier),
        *(CountNGram, NeuralNGram, Mixture),
    )
}
# Labels that JSON lacks are kept as their own text. A datetime is a date too, so it comes first.
AS_TEXT: dict[type, Any] = {
    datetime: datetime.fromisoformat,
    date: date.fromisoformat,
    time: time.fromisoformat,
    Decimal: Decimal,
    Fraction: Fraction,
}


def save(model: Model, path: str | os.PathLike[str]) -> None:
    """Write a fitted model to `path`. A file already there is replaced whole, or not at all."""
    if not isinstance(model, Model):
        raise ValueError(f"model was {repr(model)[:60]}; expected a model. Call save(model, path).")
    path = _as_path(path)
    if path.is_dir() or not path.parent.is_dir():
        raise ValueError(f"path was {str(path)!r}; expected a file name in a folder that exists.")
    arrays: list[Array] = []
    header = {"format": FORMAT, "version": VERSION, "model": _pack(model, arrays)}
    with zipfile.ZipFile(file := BytesIO(), "w") as archive:
        _add(archive, "model.json", json.dumps(header).encode())
        for number, array in enumerate(arrays):
            np.save(buffer := BytesIO(), array, allow_pickle=False)
            _add(archive, f"{number}.npy", buffer.getvalue())
    write_whole(path.resolve(), file.getvalue())  # through a link, to the file itself


def load(path: str | os.PathLike[str]) -> Any:
    """The model that `save` wrote to `path`."""
    data = _as_path(path).read_bytes()
    try:
        archive = zipfile.ZipFile(BytesIO(data))
        header = json.loads(archive.read("model.json")) if "model.json" in archive.namelist() else 0
        if not isinstance(header, dict) or header.get("format") != FORMAT:
            problem = "is not a lecture6 model; expected a file written by lecture6.save."
        elif header["version"] > VERSION:
            problem = (
                f"was saved by a newer lecture6, in format {header['version']}; this one reads "
                f"up to format {VERSION}. Upgrade lecture6."
            )
        else:
            return _unpack(header["model"], archive)
    except MemoryError:
        raise
    except Exception as error:  # damage shows as almost any error of zipfile, zlib, json or NumPy
        raise ValueError(
            f"{path} is damaged, or is not a lecture6 model ({error}). Copy or save it again."
        ) from error
    raise ValueError(f"{path} {problem}")


def _as_path(path: Any) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"path was {repr(path)[:60]}; expected a file name.")
    return Path(path).expanduser()


def _add(archive: zipfile.ZipFile, name: str, data: bytes) -> None:
    """A bare ZipInfo has a fixed date, so the same model always gives the same file."""
    archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)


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
        case dict():
            return {"dict": {name: _pack(item, arrays) for name, item in value.items()}}
        case np.ndarray() if value.dtype == object:
            return {"objects": each(value)}
        case np.ndarray():
            arrays.append(value)
            return {"array": len(arrays) - 1}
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


def _unpack(value: Any, archive: zipfile.ZipFile) -> Any:
    """The reverse of `_pack`."""
    if isinstance(value, list):
        return [_unpack(item, archive) for item in value]
    if not isinstance(value, dict):
        return value
    [(kind, contents)] = value.items()
    if kind == "dict":
        return {name: _unpack(item, archive) for name, item in contents.items()}
    if kind == "array":
        return np.load(BytesIO(archive.read(f"{contents}.npy")), allow_pickle=False)
    contents = _unpack(contents, archive)
    if kind in MODELS:
        settings, learned = contents
        model = MODELS[kind](**settings)
        for name in model._learned:
            setattr(model, name, (ADDED_IN_2 | learned)[name])
        return model
    readers = {
        "table": lambda columns: Table(*columns),
        "tuple": tuple,
        "objects": lambda items: np.fromiter(items, object),
        "timedelta": lambda parts: timedelta(*parts),
        "vocabulary": Vocabulary,
        **{label.__name__: read for label, read in AS_TEXT.items()},
    }
    return readers[kind](contents)
