"""What follows from P(next word | the last k words), however a model works that out."""

from collections.abc import Iterable

import numpy as np

from lecture6._support.inputs import Array, check_number
from lecture6._support.model import Model
from lecture6.activations import softmax
from lecture6.text.vocabulary import END, UNKNOWN, Sentences, Vocabulary, as_tokens


def perplexity(probabilities: Array) -> float:
    """exp(cross-entropy), from each token's probability; inf if any is 0."""
    with np.errstate(divide="ignore", over="ignore"):
        return float(np.exp(-np.log(probabilities).mean()))


class LanguageModel(Model):
    """Subclasses write `context_size`, `_probabilities` and `_distribution`."""

    vocabulary: Vocabulary

    @property
    def context_size(self) -> int:
        """k, the number of earlier words that the model sees."""
        raise NotImplementedError

    def next_word(self, context: Iterable[str] = ()) -> dict[str, float]:
        """P(w | context) for every word, </s> and <unk>. A short context begins a sentence."""
        p = self._distribution(self.vocabulary.context(context, self.context_size))
        return dict(zip(self.vocabulary.outcomes, p.tolist(), strict=True))

    def windows(self, sentence: Iterable[str]) -> list[tuple[tuple[str, ...], str]]:
        """One sentence as the model sees it: (k context words, next word), with <s> and <unk>."""
        X, y = self.vocabulary.windows([as_tokens(sentence, "sentence")], self.context_size)
        words = self.vocabulary.words
        return [(tuple(words[i] for i in x), words[w]) for x, w in zip(X, y, strict=True)]

    def probabilities(self, sentences: Sentences) -> Array:
        """The probability of every token and each </s>, in order, (m,)."""
        return self._probabilities(*self.vocabulary.windows(sentences, self.context_size))

    def perplexity(self, sentences: Sentences) -> float:
        """exp(the mean of −log P), over every token and each </s>."""
        return perplexity(self.probabilities(sentences))

    def generate(
        self,
        seed: int = 0,
        *,
        start: Iterable[str] = (),
        temperature: float = 1.0,
        max_length: int = 50,
        unknown: bool = True,
    ) -> list[str]:
        """Go on from `start`, drawing words until </s> comes or there are `max_length` in all.

        A `temperature` below 1 favours likely words, and 0 always takes the likeliest.
        With `unknown=False`, <unk> is drawn only where nothing else is possible.
        """
        check_number("seed", seed, whole=True)
        check_number("temperature", temperature)
        check_number("max_length", max_length, whole=True)
        rng = np.random.default_rng(seed)
        sentence = as_tokens(start, "start")
        vocabulary = self.vocabulary
        while len(sentence) < max_length:
            p = self._distribution(vocabulary.context(sentence, self.context_size))
            if not unknown and p[: vocabulary.numbers[UNKNOWN]].any():
                p[vocabulary.numbers[UNKNOWN]] = 0
            if temperature == 0:
                word = vocabulary.words[p.argmax()]
            else:
                with np.errstate(divide="ignore", over="ignore"):  # −inf rules a word out
                    p = softmax(np.log(p / p.max()) / temperature)
                word = vocabulary.words[rng.choice(len(p), p=p)]
            if word == END:
                break
            sentence.append(word)
        return sentence

    def _probabilities(self, X: Array, y: Array) -> Array:
        """P(y | x), (m,), for contexts X, (m, k), and next words y, (m,), all as numbers."""
        raise NotImplementedError

    def _distribution(self, x: Array) -> Array:
        """P(w | x) for every outcome w, (|V| − 1,), given one context x, (k,)."""
        raise NotImplementedError


def choose_vocabulary(
    given: Iterable[str] | None, sentences: Sentences, min_count: int, max_size: int | None
) -> Vocabulary:
    """The given words if there are any, or else those of the training sentences."""
    if given is None:
        return Vocabulary.build(sentences, min_count, max_size)
    return Vocabulary(as_tokens(given, "vocabulary"))
