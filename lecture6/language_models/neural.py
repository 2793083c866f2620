"""The neural n-gram model. Its formulas are in `network`."""

from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, field
from math import ceil
from typing import Any, Self

import numpy as np

from lecture6._support.inputs import Array, check_number, check_option, check_share
from lecture6._support.model import trains
from lecture6.activations import ACTIVATIONS
from lecture6.language_models import network
from lecture6.language_models.early_stopping import train
from lecture6.language_models.language_model import LanguageModel, choose_vocabulary, perplexity
from lecture6.language_models.network import Weights
from lecture6.sgd import Step, Theta, check_loop, sgd
from lecture6.text.vocabulary import MIN_COUNT, Sentences, Vocabulary, as_sentences
from lecture6.updates import adam, descend_rows, weight_decay

RATES = {"adam": 0.005, "sgd": 0.5}


@dataclass(eq=False, repr=False)
class NeuralNGram(LanguageModel):
    """P(w | the last `context` words) = softmax(g(x W1 + b1) W2 + b2).

    x joins the words' rows of E, or their one-hot vectors if `embedding` is None. `hidden=None`
    takes the hidden layer away. `update` is "adam" or "sgd", and each has its own default `rate`.
    Each update silences a `dropout` share of the embeddings and hidden values, and costs every
    weight a `weight_decay` share of itself. V is chosen as in `CountNGram`.
    """

    context: int = 3
    embedding: int | None = 48
    hidden: int | None = 128
    min_count: int = MIN_COUNT
    seed: int = 0
    _: KW_ONLY
    max_size: int | None = None
    activation: str = "tanh"
    update: str = "adam"
    rate: float | None = None
    batch_size: int = 256
    epochs: int | None = None
    dropout: float = 0.1
    weight_decay: float = 1e-3

    _learned = ("vocabulary", "weights", "perplexities_")
    _predicts_with = ("activation",)
    weights: Weights = field(init=False)
    # Of the dev text: at first, and after each epoch (or 32 updates).
    perplexities_: list[float] = field(init=False)

    E = property(lambda self: self.weights.get("E"), doc="(|V|, d); None for one-hot input.")
    W1 = property(lambda self: self.weights.get("W1"), doc="(k d, h), or (k |V|, h) if one-hot.")
    b1 = property(lambda self: self.weights.get("b1"), doc="(h,); like W1, None with no layer.")
    W2 = property(lambda self: self.weights["W2"], doc="(h, |V|).")
    b2 = property(lambda self: self.weights["b2"], doc="(|V|,).")

    @trains
    def fit(
        self,
        sentences: Sentences,
        dev: Sentences | None = None,
        *,
        vocabulary: Iterable[str] | None = None,
        progress: bool = True,
    ) -> Self:
        """Train until the perplexity of `dev` stops falling, or `epochs` (by default 8) are over.

        With no `dev`, a twentieth of the text is held out (200 to 20,000 words). A text of under
        1,000 words has none to spare, so it stands as its own dev text, for 500 updates.
        """
        self._check_settings()
        sentences = as_sentences(sentences)
        words = choose_vocabulary(vocabulary, sentences, self.min_count, self.max_size)
        X, y = held_out = words.windows(sentences, self.context)
        if dev is not None:
            held_out = words.windows(as_sentences(dev, "dev"), self.context)
        elif len(y) >= 1000:
            order = np.random.default_rng(self.seed).permutation(len(y))
            out, rest = np.split(order, [np.clip(len(y) // 20, 200, 20_000)])
            held_out, X, y = (X[out], y[out]), X[rest], y[rest]

        def measure(theta: Theta) -> float:
            weights = dict(zip(self.weights, theta, strict=True))
            self.perplexities_.append(perplexity(self._score(weights, *held_out)))
            return self.perplexities_[-1]

        epoch = ceil(len(y) / self.batch_size)  # in updates
        steps = self._start(words, X, y, self.epochs or max(8, 500 // epoch))
        with np.errstate(all="ignore"):  # `train` says it better than an overflow warning
            train(steps, list(self.weights.values()), measure, max(epoch, 32), progress)
        return self

    @trains
    def steps(
        self, sentences: Sentences, *, vocabulary: Iterable[str] | None = None
    ) -> Iterator[Step]:
        """Start afresh, and return the loop for you to drive. With no `epochs` it never ends."""
        self._check_settings()
        sentences = as_sentences(sentences)
        words = choose_vocabulary(vocabulary, sentences, self.min_count, self.max_size)
        return self._start(words, *words.windows(sentences, self.context), self.epochs)

    @property
    def context_size(self) -> int:
        """k, read from the shape of the matrix that x meets."""
        width = len(self.vocabulary) if self.E is None else self.E.shape[1]
        return len(self.weights.get("W1", self.W2)) // width

    @property
    def parameter_count(self) -> int:
        """The number of weights and biases."""
        return sum(values.size for values in self.weights.values())

    def hidden_values(self, context: Iterable[str] = ()) -> Array:
        """h = g(x W1 + b1) for one context, (hidden,)."""
        if self.W1 is None:
            raise ValueError("This model has no hidden layer. Fit one with, say, hidden=128.")
        X = self.vocabulary.context(context, self.context_size)[None]
        x = network.input_layer(self.weights, X)
        return network.hidden_layer(self.weights, x, self.activation)[0]

    def neighbours(self, word: str, count: int = 10) -> list[tuple[str, float]]:
        """The words whose embeddings point most nearly the way of `word`'s, with their cosines."""
        check_number("count", count, 1, whole=True)
        if self.E is None:
            raise ValueError("One-hot words are all equally far apart. Fit with embedding=48.")
        if not isinstance(word, str) or word not in self.vocabulary:
            raise ValueError(f"word was {word!r}; expected one of the model's vocabulary.words.")
        number, words = self.vocabulary.numbers[word], self.vocabulary.words
        directions = self.E / np.linalg.norm(self.E, axis=1, keepdims=True).clip(1e-30)
        cosines = directions[:-3] @ directions[number]  # the three symbols are nobody's neighbours
        nearest = [i for i in np.argsort(-cosines)[: count + 1] if i != number]
        return [(words[i], float(cosines[i])) for i in nearest[:count]]

    def _start(self, words: Vocabulary, X: Array, y: Array, epochs: int | None) -> Iterator[Step]:
        sizes = network.shapes(self.context, len(words), self.hidden, self.embedding)
        weights = network.random_weights(sizes, y, self.seed)
        self.vocabulary, self.weights, self.perplexities_ = words, weights, []
        mask = network.dropout_masks(self.dropout, self.seed)
        activation = self.activation
        x_width = self.context * (self.embedding or 0)  # a one-hot x has no dropout
        h_width = self.hidden or 0

        def gradient(theta: Theta, batch: Array) -> tuple[float, list[Any]]:
            masks = mask(len(batch), x_width), mask(len(batch), h_width)
            return network.cost_and_gradient(weights, X[batch], y[batch], activation, *masks)

        rate = RATES[self.update] if self.rate is None else self.rate
        rule = adam(rate) if self.update == "adam" else descend_rows(rate)
        update = weight_decay(rule, self.weight_decay)
        theta, size = list(weights.values()), self.batch_size
        return sgd(theta, gradient, update, len(y), epochs=epochs, batch_size=size, seed=self.seed)

    def _score(self, weights: Weights, X: Array, y: Array) -> Array:
        """P(y | x), a few hundred rows at a time: all of Z, (m, |V|), would not fit in memory."""
        p = np.empty(len(y))
        for start in range(0, len(y), 256):
            rows = slice(start, start + 256)
            p[rows] = network.probabilities(weights, X[rows], y[rows], self.activation)
        return p

    def _probabilities(self, X: Array, y: Array) -> Array:
        return self._score(self.weights, X, y)

    def _distribution(self, x: Array) -> Array:
        return network.distributions(self.weights, x[None], self.activation)[0, :-1]  # all but <s>

    def _check_settings(self) -> None:
        check_number("context", self.context, 1, whole=True)
        for name, least in ("embedding", 1), ("hidden", 0):
            if getattr(self, name) is not None:
                check_number(name, getattr(self, name), least, whole=True)
        check_loop(self.epochs, self.batch_size, self.seed)
        check_share("dropout", self.dropout, below=True)
        check_share("weight_decay", self.weight_decay, below=True)
        if self.rate is not None:
            check_number("rate", self.rate, above=True)
        check_option("activation", self.activation, ACTIVATIONS)
        check_option("update", self.update, RATES)
