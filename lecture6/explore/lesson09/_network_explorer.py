"""The network behind an explorer: the course's own, or one that learns the reader's text."""

from collections.abc import Iterator
from copy import deepcopy
from functools import cache
from itertools import islice
from math import ceil
from typing import Any

from lecture6.authoring import Trainer
from lecture6.data.trained import address_model
from lecture6.explore.shared.corpus import Corpus, corpus, thinned
from lecture6.language_models.neural import NeuralNGram

OPENING = 3  # steps taken before the first picture
PATIENCE = 20  # the fewest steps with no better dev perplexity that end the training
DEV_TOKENS = 1000

_shipped = cache(address_model)


class NetworkExplorer(Trainer):
    """Shows `_network`. On a reader's text, that is the best network so far, and Play trains on."""

    def __init__(self, data: Any = None, **controls: Any) -> None:
        self._corpus = corpus(data)
        if self._corpus.own:
            self.autoplay = True
            controls.setdefault("text", self._own_text())
        else:
            self.pace = 0  # the course's network is trained already, so there is no Play
        super().__init__(**controls)

    def _own_text(self) -> str:
        """What to open on, with the reader's corpus."""
        return " ".join(self._corpus.example[:3])

    def run(self) -> Iterator[None]:
        if self._corpus.own:
            yield from islice(self._train(self._corpus), OPENING - 1, None)
        else:
            self._network = _shipped()
            yield

    def _train(self, text: Corpus) -> Iterator[None]:
        """Train as `NeuralNGram.fit` does, with averaging and early stopping, in short steps."""
        learner = NeuralNGram(seed=self.seed)
        loop = learner.steps(text.train, vocabulary=text.vocabulary)
        # A very short text has too little dev text to say anything, so it is scored on itself.
        dev = thinned(text.dev if text.tokens >= DEV_TOKENS else text.train, DEV_TOKENS)
        epoch = ceil((text.tokens + len(text.train)) / learner.batch_size)
        # An update's time grows with |V|, so this keeps a step to a fraction of a second.
        updates = min(max(40_000 // len(text.vocabulary), 3), 25)
        mean, self._network = deepcopy(learner), deepcopy(learner)
        self._perplexity, best_step = learner.perplexity(dev), 0
        for step in range(1, max(8 * epoch, 500) // updates + 1):
            list(islice(loop, updates))
            for name, values in mean.weights.items():
                values += max(1 / step, 0.2) * (learner.weights[name] - values)
            if (perplexity := mean.perplexity(dev)) < self._perplexity:
                self._network.weights = deepcopy(mean.weights)
                self._perplexity, best_step = perplexity, step
            self._epochs = step * updates / epoch
            yield
            if step - best_step >= max(PATIENCE, epoch / updates):
                return

    def _training_note(self) -> str:
        if not self._corpus.own:
            return ""
        state = "Training is over" if self.finished else "It improves while Play runs"
        return f"{state}: {self._epochs:.2f} epochs, perplexity {self._perplexity:,.0f}."
