"""Feature templates, and the sparse matrix that they make of a list of texts."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import count, repeat
from typing import Any, Self, TypeAlias

import numpy as np
from scipy import sparse

from lecture6._support.inputs import Array, Matrix, check_number, check_option
from lecture6._support.model import Model, trains
from lecture6.text.tokens import tokenize, tokenize_v1

Template: TypeAlias = Callable[[str], Iterable[str]]

# A template is a rule that makes features. Each of these looks at one token, in its own case.
TEMPLATES: dict[str, Template] = {
    "capitalised": lambda token: ["<capitalised>"] if token[0].isupper() else [],
    "suffix": lambda token: [f"<ends in {token[-3:].lower()}>"] if len(token) > 4 else [],
    "character": lambda token: [f"<contains {c}>" for c in dict.fromkeys(token) if not c.isalpha()],
}


def ngrams_of(tokens: Sequence[str], n: int) -> Iterable[str]:
    """Every run of n adjacent tokens, joined by spaces."""
    return tokens if n == 1 else map(" ".join, zip(*[tokens[i:] for i in range(n)], strict=False))


def inverse_document_frequency(X: Matrix) -> Array:
    """(n,), larger for a feature that fewer texts hold. The ones are scikit-learn's smoothing."""
    m, n = X.shape
    texts_with_it = np.bincount(X.indices, minlength=n)
    return np.log((1 + m) / (1 + texts_with_it)) + 1


def tf_idf(X: Matrix, idf: Array) -> Matrix:
    """tf × idf, with each row then scaled to length 1, so that a long text counts no more."""
    X = X @ sparse.diags_array(idf)
    lengths = np.sqrt((X * X).sum(axis=1))
    return sparse.diags_array(1 / np.where(lengths, lengths, 1)) @ X


@dataclass(eq=False, repr=False)
class TextFeatures(Model):
    """Turns m texts into a sparse (m, n) matrix, with a column for each of `names`.

    `ngrams` gives the shortest and the longest phrase. A feature is kept if the training texts
    hold it `min_count` times or more. `binary` records presence; otherwise, counts.
    `templates` may add "capitalised", "suffix" and "character" features, and functions of your
    own, which take a text and return a list of feature names. `ngrams=None` leaves only these.
    `tfidf` multiplies each feature by its `idf`, and then scales each row to length 1.
    """

    ngrams: tuple[int, int] | None = (1, 2)
    min_count: int = 2
    binary: bool = True
    _: KW_ONLY
    templates: Sequence[str | Template] = ()
    tfidf: bool = False

    _learned = ("names", "idf", "tokeniser")
    _predicts_with = ("ngrams", "binary", "templates")
    names: list[str] = field(init=False)
    idf: Array | None = field(init=False)  # (n,), if `tfidf` is set
    tokeniser: int = field(init=False)  # a model saved with version 1 still cuts text in that way
    _numbers: dict[str, int] | None = field(init=False, default=None)  # each name's column

    def extract(self, text: str) -> list[str]:
        """Every feature that the templates find in one text, before any cut-off."""
        self._check_settings()
        return self._extract(text)

    def _extract(self, text: str) -> list[str]:
        cut = tokenize_v1 if vars(self).get("tokeniser") == 1 else tokenize
        tokens = cut(text)
        found: list[str] = []
        shortest, longest = (1, 0) if self.ngrams is None else self.ngrams
        for n in range(shortest, longest + 1):
            found += ngrams_of(tokens, n)
        for template in self.templates:
            if callable(template):
                found += _as_names(template(text), template)
            else:
                for token in cut(text, lower=False):
                    found += TEMPLATES[template](token)
        return found

    def fit(self, texts: Iterable[str], y: Any = None) -> Self:
        """Choose the features. `y` is ignored; scikit-learn's Pipeline passes it."""
        self.fit_transform(texts)
        return self

    @trains
    def fit_transform(self, texts: Iterable[str], y: Any = None) -> Matrix:
        """Choose the features, and return the matrix of these same texts."""
        self._check_settings()
        self.tokeniser = 2
        numbers: dict[str, int] = defaultdict(count().__next__)  # a new feature, the next number
        columns, ends = self._columns(texts, lambda found: map(numbers.__getitem__, found))
        seen = list(numbers)
        frequent = np.flatnonzero(np.bincount(columns) >= self.min_count).tolist()
        kept = sorted(frequent, key=seen.__getitem__)
        if not kept:
            raise ValueError(
                f"No feature occurs min_count={self.min_count} times in texts. "
                "Give more text, or lower min_count."
            )
        self.names = [seen[number] for number in kept]
        self._numbers = None
        renumbered = np.full(len(seen), -1, dtype=np.int32)
        renumbered[kept] = np.arange(len(kept))
        X = self._matrix(renumbered[columns], ends)
        self.idf = inverse_document_frequency(X) if self.tfidf else None
        return X if self.idf is None else tf_idf(X, self.idf)

    def transform(self, texts: Iterable[str]) -> Matrix:
        """The matrix of new texts. Features that `fit` did not keep are left out."""
        numbers = self._numbers or {name: j for j, name in enumerate(self.names)}
        self._numbers = numbers
        X = self._matrix(*self._columns(texts, lambda f: map(numbers.get, f, repeat(-1))))
        return X if self.idf is None else tf_idf(X, self.idf)

    def _columns(self, texts: Iterable[str], number: Callable[[list[str]], Any]) -> tuple[Any, Any]:
        """The column of every feature found, in one array, and where each text's share ends."""
        is_list = isinstance(texts, Iterable) and not isinstance(texts, str | Mapping)
        if not is_list or getattr(texts, "ndim", 1) != 1:
            raise ValueError(
                f"texts was a {type(texts).__name__}; expected a flat list of strings. "
                "Write [text] for one text, or pick one column of a table."
            )
        columns: list[int] = []
        ends = [0]
        for row, text in enumerate(texts):
            if not isinstance(text, str):
                raise ValueError(f"texts[{row}] was {repr(text)[:60]}; expected a string.")
            columns += number(self._extract(text))
            ends.append(len(columns))
        if len(ends) == 1:
            raise ValueError("texts is empty; it needs at least one text.")
        return np.array(columns, dtype=np.int32), np.array(ends)

    def _matrix(self, columns: Any, ends: Any) -> Matrix:
        known = columns >= 0
        ends = np.concatenate([[0], np.cumsum(known)])[ends].astype(np.int32)
        shape = len(ends) - 1, len(self.names)
        X = sparse.csr_array((np.ones(ends[-1]), columns[known], ends), shape=shape)
        X.sum_duplicates()
        if self.binary:
            X.data[:] = 1
        return X

    def _check_settings(self) -> None:
        if self.ngrams is not None:
            if np.shape(self.ngrams) != (2,):
                raise ValueError(
                    f"ngrams was {self.ngrams!r}; expected (shortest, longest), as (1, 2)."
                )
            check_number("the shortest of ngrams", self.ngrams[0], 1, whole=True)
            check_number("the longest of ngrams", self.ngrams[1], self.ngrams[0], whole=True)
        check_number("min_count", self.min_count, 1, whole=True)
        check_option("binary", self.binary, (True, False))
        check_option("tfidf", self.tfidf, (True, False))
        if isinstance(self.templates, str) or not isinstance(self.templates, Iterable):
            raise ValueError(
                f"templates was {self.templates!r}; expected a list of names or functions."
            )
        for template in self.templates:
            if not callable(template):
                check_option("each of templates that is not a function", template, TEMPLATES)


def _as_names(found: Any, template: Template) -> list[str]:
    """What a user's template returned. A string would fall into letters, a dict lose its values."""
    if isinstance(found, Iterable) and not isinstance(found, str | Mapping):
        found = list(found)
        if all(isinstance(name, str) for name in found):
            return found
    raise ValueError(
        f"The template {getattr(template, '__name__', template)} returned {repr(found)[:60]}; "
        "expected a list of feature names, such as ['<long>'], or [] for none."
    )
