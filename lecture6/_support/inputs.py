"""Checks on what callers hand in, kept here so that the formulas can stay bare."""

from collections.abc import Collection, Iterable
from numbers import Integral, Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Array: TypeAlias = NDArray[Any]
Matrix: TypeAlias = Any  # (m, n), a NumPy array or a SciPy sparse array


def as_floats(values: Any, name: str) -> Array:
    """Numbers as floats. float32 stays float32; integers and booleans become float64."""
    try:
        array = np.asarray(values)
        if array.dtype.char in "fd":
            return array
        if array.dtype.kind not in "biufO" or values is None:
            raise TypeError
        return array.astype(np.float64)
    except (TypeError, ValueError):
        raise ValueError(
            f"{name} must hold real numbers, in rows of equal length, but it was "
            f"{repr(values)[:60]}. To turn text into numbers, use TextFeatures."
        ) from None


def as_scores(z: Any, axis: int) -> Array:
    """Floats that have a softmax along `axis`."""
    z = as_floats(z, "z")
    if z.ndim and not (isinstance(axis, Integral) and axis in range(-z.ndim, z.ndim)):
        raise ValueError(f"axis was {axis!r}; expected an axis of z, whose shape is {z.shape}.")
    if z.ndim == 0 or z.shape[axis] == 0:
        raise ValueError(f"z has shape {z.shape}; expected a score for each class.")
    top = z.max(axis)
    if (top == -np.inf).any():
        raise ValueError("Every score in a row of z is -inf, so no class is possible.")
    if not np.isfinite(top).all():
        raise ValueError("z holds NaN or +inf; expected finite scores, or -inf to rule one out.")
    return z


def as_features(X: Any, columns: int | None = None, model: str = "the model") -> Matrix:
    """A finite (m, n) matrix of floats, which stays sparse if it was."""
    if getattr(getattr(X, "dtype", None), "kind", "") == "c":
        raise ValueError("Complex data not supported: X must hold real numbers. Use X.real.")
    X = sparse.csr_array(X, dtype=np.float64) if sparse.issparse(X) else as_floats(X, "X")
    if 0 in X.shape:  # these messages use scikit-learn's words, which its checks look for
        missing = "feature" if X.shape[0] else "example"
        raise ValueError(
            f"X is empty: 0 {missing}(s) (shape={X.shape}) while a minimum of 1 is required."
        )
    if X.ndim != 2:
        raise ValueError(
            f"X has shape {X.shape}; expected (examples, features). Reshape your data: "
            "X.reshape(-1, 1) for one feature, or X.reshape(1, -1) for one example."
        )
    if not np.isfinite(X.data if sparse.issparse(X) else X).all():
        raise ValueError("X holds NaN or infinity; expected finite numbers. Fill or drop those.")
    if columns is not None and X.shape[1] != columns:
        raise ValueError(
            f"X has {X.shape[1]} features, but {model} is expecting {columns} features as input. "
            "Transform new examples in the same way as the training ones."
        )
    return X.astype(np.float64, copy=False)


def as_flat(values: Array, name: str, length: int | None = None) -> Array:
    """One value for each example, as (m,). A column, (m, 1), is flattened and never broadcast."""
    if values.ndim == 0 or values.shape[1:] == (1,):
        values = values.reshape(-1)
    if values.ndim != 1 or length not in (None, len(values)):
        expected = "m" if length is None else length
        raise ValueError(
            f"{name} has shape {values.shape}; expected ({expected},), one value for each example."
        )
    if len(values) == 0:
        raise ValueError(f"{name} is empty; it needs at least one example.")
    return values


def as_labels(y: Any, length: int | None, name: str = "y") -> Array:
    """(m,) labels of any one type, with none missing."""
    if isinstance(y, np.ndarray) and y.dtype.kind in "biuU":  # these have no way to be missing
        return as_flat(np.asarray(y), name, length)
    given = as_flat(np.asarray(y, dtype=object), name, length).tolist()
    for row, label in enumerate(given):
        # NaN is the one value unequal to itself; pandas' NA will not even say.
        if label is None or type(label).__name__ == "NAType" or label != label:
            raise ValueError(
                f"{name}[{row}] is {label}; every example needs a label. Drop that row."
            )
    if set(map(type, given)) & {list, tuple, set, dict}:
        raise ValueError(f"{name} holds lists or tables; expected one label for each example.")
    if len({isinstance(label, str) for label in given}) > 1:
        raise ValueError(
            f"{name} mixes text and numbers; expected labels of one type. Convert with str."
        )
    return np.asarray(given)


def as_class_numbers(classes: Iterable[Any] | None, **columns: Any) -> tuple[list[Any], Array]:
    """The classes (by default, the sorted labels), and a row of class numbers for each column."""
    rows: list[Array] = []
    for name, column in columns.items():
        row = as_labels(column, len(rows[0]) if rows else None, name)
        if rows and (row.dtype.kind == "U") != (rows[0].dtype.kind == "U"):
            raise ValueError(
                f"{name} holds labels like {row.tolist()[0]!r}, and y like "
                f"{rows[0].tolist()[0]!r}; expected labels of one type."
            )
        if rows and are_measurements(row) and not are_measurements(rows[0]):
            raise ValueError(
                f"{name} holds fractions, and y does not; expected labels. "
                "Use predict, not predict_proba."
            )
        rows.append(row)
    found, numbers = np.unique(np.concatenate(rows), return_inverse=True)
    if classes is None:
        return found.tolist(), numbers.reshape(len(rows), -1)
    if not isinstance(classes, Iterable):
        raise ValueError(f"classes was {classes!r}; expected a list of labels, such as range(3).")
    classes = np.asarray(list(classes)).tolist()
    for label in found.tolist():
        check_option("a label", label, classes)
    places = np.array([classes.index(label) for label in found.tolist()])
    return classes, places[numbers].reshape(len(rows), -1)


def are_measurements(labels: Array) -> bool:
    """Whether these are numbers with fractions, which are seldom meant as classes."""
    return labels.dtype.kind == "f" and bool((labels != labels.round()).any())


def as_probabilities(values: Any, m: int, K: int) -> Array:
    """(m, K) probabilities, or (m,) if there are two classes."""
    P = as_floats(values, "probabilities")
    if P.shape != (m, K) and (P.shape, K) != ((m,), 2):
        raise ValueError(
            f"probabilities has shape {P.shape}; expected ({m}, {K}), a row for each example and "
            "a column for each class. If y lacks a class, give classes=model.classes_."
        )
    if not ((P >= 0) & (P <= 1)).all():
        raise ValueError(f"probabilities runs from {P.min():g} to {P.max():g}; expected 0 to 1.")
    return P


def encodable(text: str) -> str:
    """The text with a ? for each half of an emoji, which could not be drawn or sent."""
    return text.encode(errors="replace").decode()


def check_option(name: str, value: Any, options: Collection[Any]) -> None:
    """Refuse a value that is not among the options."""
    if getattr(value, "ndim", 0) or value not in list(options):
        raise ValueError(f"{name} was {value!r}; expected one of {', '.join(map(repr, options))}.")


def check_number(
    name: str, value: Any, least: float = 0, *, whole: bool = False, above: bool = False
) -> None:
    """Refuse all but a finite number from `least` up; with `above`, `least` itself too."""
    is_number = isinstance(value, Integral if whole else Real)
    if not is_number or not least <= value < np.inf or (above and value == least):
        kind = "a whole number" if whole else "a number"
        bound = f"above {least}" if above else f"of {least} or more"
        raise ValueError(f"{name} was {value!r}; expected {kind} {bound}.")


def check_share(name: str, value: Any, *, below: bool = False) -> None:
    """Refuse all but a number from 0 to 1; with `below`, 1 itself too."""
    check_number(name, value)
    if value > 1 or (below and value == 1):
        expected = "a share below 1" if below else "a number from 0 to 1"
        raise ValueError(f"{name} was {value!r}; expected {expected}.")
