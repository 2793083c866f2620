"""The words that a language model knows, and sentences as windows of their numbers."""

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from typing import Any, Self, TypeAlias

import numpy as np

from lecture6._support.inputs import Array, check_number

START, END, UNKNOWN = "<s>", "</s>", "<unk>"
MIN_COUNT = 3  # the lecture keeps the words seen more than twice

Sentences: TypeAlias = Iterable[Iterable[str]]


class Vocabulary:
    """V: the given `words`, then </s>, <unk> and <s>. A word's number is its place in `words`."""

    def __init__(self, words: Iterable[str]) -> None:
        ordinary = [word for word in as_tokens(words, "words") if word not in (START, END, UNKNOWN)]
        self.words = [*dict.fromkeys(ordinary), END, UNKNOWN, START]
        self.numbers = {word: number for number, word in enumerate(self.words)}

    @classmethod
    def build(
        cls, sentences: Sentences, min_count: int = MIN_COUNT, max_size: int | None = None
    ) -> Self:
        """Words seen `min_count` times, commonest first. `max_size` caps |V|, symbols included."""
        check_number("min_count", min_count, 1, whole=True)
        if max_size is not None:
            check_number("max_size", max_size, 4, whole=True)
        listed = as_sentences(sentences)
        counts = Counter(chain.from_iterable(listed))
        del counts[UNKNOWN]
        kept = sorted(word for word, count in counts.items() if count >= min_count)
        kept.sort(key=counts.__getitem__, reverse=True)
        if not kept:
            remedy = "Give more text, or lower min_count."
            if len(listed) > 1 and counts.total() == len(listed):
                remedy = "To model a list of words, use read_corpus(path, tokens='letters')."
            problem = f"No word occurs min_count={min_count} times, so every word is <unk>."
            warnings.warn(f"{problem} {remedy}", stacklevel=2)
        return cls(kept if max_size is None else kept[: max_size - 3])

    @property
    def outcomes(self) -> list[str]:
        """What can come next: everything but <s>."""
        return self.words[:-1]

    def encode(self, tokens: Iterable[str]) -> Array:
        """Each token's number; that of <unk> if the token is not in V."""
        return self._encode(as_tokens(tokens, "tokens"))

    def _encode(self, tokens: Iterable[str]) -> Array:
        return np.fromiter(map(self.numbers.get, tokens, repeat(self.numbers[UNKNOWN])), np.int64)

    def windows(self, sentences: Sentences, k: int) -> tuple[Array, Array]:
        """An example for each token and each </s>: contexts X, (m, k), and next words y, (m,)."""
        check_number("k", k, whole=True)
        padded = ([START] * k + sentence + [END] for sentence in as_sentences(sentences))
        numbers = self._encode(chain.from_iterable(padded))
        places = np.flatnonzero(numbers != self.numbers[START])
        return numbers[places[:, None] + np.arange(-k, 0)], numbers[places]

    def context(self, tokens: Iterable[str], k: int) -> Array:
        """The numbers of the last k tokens, (k,), padded with <s>. <s> or </s> starts afresh."""
        check_number("k", k, whole=True)
        window = [START] * k
        for token in as_tokens(tokens, "context"):
            window = [START] * k if token in (START, END) else [*window, token][1:]
        return self._encode(window)

    def unknown_share(self, sentences: Sentences) -> float:
        """The share of the scored tokens (each </s> among them) that become <unk>."""
        return float(np.mean(self.windows(sentences, 0)[1] == self.numbers[UNKNOWN]))

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        return word in self.numbers

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Vocabulary) and self.words == other.words

    def __repr__(self) -> str:
        return f"<Vocabulary of {len(self):,} words and symbols>"


def as_tokens(tokens: Any, name: str) -> list[str]:
    """A list of strings. One string is refused, or its letters would pass for words."""
    listed = _as_list(tokens, name, "a list of tokens. Use tokenize(text)")
    if not all(map(isinstance, listed, repeat(str))):
        wrong = next(token for token in listed if not isinstance(token, str))
        raise ValueError(f"{name} holds {repr(wrong)[:60]}; expected a string for each token.")
    return listed


def as_sentences(sentences: Any, name: str = "sentences") -> list[list[str]]:
    """One or more lists of tokens, without the padding that the models add themselves."""
    expected = "a list of sentences, each a list of tokens. For one, write [tokenize(text)]"
    listed = _as_list(sentences, name, expected)
    if not listed:
        raise ValueError(f"{name} is empty; it needs at least one sentence.")
    if set(map(type, listed)) != {list}:
        listed = [_as_list(row, f"{name}[{i}]", expected) for i, row in enumerate(listed)]
    try:  # checking each distinct token once is quicker; the loop below finds the culprit
        seen = set(chain.from_iterable(listed))
    except TypeError:
        seen = {None}
    if START in seen or END in seen or not all(map(isinstance, seen, repeat(str))):
        for i, sentence in enumerate(listed):
            if {START, END}.intersection(as_tokens(sentence, f"{name}[{i}]")):
                raise ValueError(
                    f"{name}[{i}] holds {START} or {END}; the model adds these itself. Remove them."
                )
    return listed


def _as_list(values: Any, name: str, expected: str) -> list[Any]:
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise ValueError(f"{name} was {repr(values)[:60]}; expected {expected}.")
    return list(values)
