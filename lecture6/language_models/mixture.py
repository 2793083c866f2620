"""Two language models that make different mistakes do better together than either alone."""

from typing import Self

from lecture6._support.inputs import Array, check_share
from lecture6.language_models.language_model import LanguageModel, perplexity
from lecture6.text.vocabulary import Sentences, Vocabulary, as_sentences


class Mixture(LanguageModel):
    """P = `weight` × P_first + (1 − `weight`) × P_second, of two fitted models that share V."""

    _learned = ()

    def __init__(self, first: LanguageModel, second: LanguageModel, weight: float = 0.5) -> None:
        self.first, self.second, self.weight = first, second, weight
        self._check()

    def tune(self, dev: Sentences) -> Self:
        """Set `weight` to the best hundredth on `dev`, sentences that neither model trained on."""
        self._check()
        dev = as_sentences(dev, "dev")
        p, q = self.first.probabilities(dev), self.second.probabilities(dev)
        weights = [hundredths / 100 for hundredths in range(101)]
        self.weight = min(weights, key=lambda weight: perplexity(weight * p + (1 - weight) * q))
        return self

    @property
    def vocabulary(self) -> Vocabulary:  # type: ignore[override]
        """The one that both models share."""
        self._check()  # either may have been fitted again
        return self.first.vocabulary

    @property
    def context_size(self) -> int:
        """The longer of the two models' contexts."""
        return max(self.first.context_size, self.second.context_size)

    def _probabilities(self, X: Array, y: Array) -> Array:
        p, q = (
            model._probabilities(X[:, X.shape[1] - model.context_size :], y)
            for model in (self.first, self.second)
        )
        return self.weight * p + (1 - self.weight) * q

    def _distribution(self, x: Array) -> Array:
        p, q = (
            model._distribution(x[len(x) - model.context_size :])
            for model in (self.first, self.second)
        )
        return self.weight * p + (1 - self.weight) * q

    def _check(self) -> None:
        for name, model in ("first", self.first), ("second", self.second):
            if not isinstance(model, LanguageModel):
                raise ValueError(f"{name} was {repr(model)[:60]}; expected a language model.")
        check_share("weight", self.weight)
        if self.first.vocabulary != self.second.vocabulary:
            raise ValueError(
                f"first and second have different vocabularies, of {len(self.first.vocabulary):,} "
                f"and {len(self.second.vocabulary):,} entries, so their probabilities do not mix. "
                "Use second.fit(sentences, vocabulary=first.vocabulary)."
            )
