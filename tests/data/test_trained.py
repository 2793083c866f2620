import pytest

from lecture6 import CountNGram, Mixture, datasets
from lecture6.data.trained import ADDRESS_MODEL, address_model


def test_the_shipped_model_is_small_and_beats_counting():
    neural, counts = address_model(), CountNGram().fit(datasets.addresses())
    assert ADDRESS_MODEL.stat().st_size < 3_000_000
    assert neural.vocabulary == counts.vocabulary
    assert len(neural.vocabulary) >= 2000
    test = datasets.addresses("test")
    mixture = Mixture(neural, counts).tune(datasets.addresses("dev"))
    assert neural.perplexity(test) <= 0.90 * counts.perplexity(test)
    assert mixture.perplexity(test) <= 0.82 * counts.perplexity(test)
    # The table in docs/language-models.md.
    scores = [model.perplexity(test) for model in (counts, neural, mixture)]
    assert scores == pytest.approx([97.5, 83.4, 75.9], abs=0.05)
    assert mixture.weight == pytest.approx(0.62)


def test_changing_one_copy_leaves_the_next_alone():
    address_model().E[...] = 0
    assert address_model().E.any()
