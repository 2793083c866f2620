"""What every language model promises."""

from collections import Counter
from itertools import product

import numpy as np
import pytest

from lecture6 import CountNGram, Mixture, NeuralNGram
from lecture6._support.model import NotFittedError
from lecture6.language_models.language_model import perplexity

TINY = [["a", "b"], ["a", "c"], ["b"]]
KINDS = {
    "kneser-ney": lambda: CountNGram(min_count=1).fit(TINY),
    "add-k": lambda: CountNGram(2, "add-k", 1).fit(TINY),
    "mle": lambda: CountNGram(3, "mle", 1).fit(TINY),
    "unigram": lambda: CountNGram(1, min_count=1).fit(TINY),
    "embedded": lambda: NeuralNGram(3, 4, 5, 1, epochs=20).fit(TINY),
    "one-hot": lambda: NeuralNGram(2, None, 5, 1, epochs=20).fit(TINY),
    "no hidden layer": lambda: NeuralNGram(2, None, 0, 1, epochs=20).fit(TINY),
    "mixture": lambda: Mixture(KINDS["embedded"](), KINDS["unigram"](), 0.3),
}


@pytest.fixture(scope="module", params=KINDS)
def model(request):
    return KINDS[request.param]()


def test_known_perplexity():
    assert perplexity(np.array([0.5, 0.25, 0.125])) == pytest.approx(4)


def test_next_word_sums_to_one_after_any_context(model):
    tokens = ["a", "c", "zebra", "<s>", "</s>", "<unk>"]
    for context in [(), ["a"] * 99, *product(tokens), *product(tokens, repeat=2)]:
        p = model.next_word(context)
        assert list(p) == ["a", "b", "c", "</s>", "<unk>"]
        assert sum(p.values()) == pytest.approx(1, abs=1e-12)
        assert min(p.values()) >= 0


def test_probabilities_follow_the_chain_rule(model):
    sentence = ["a", "zebra", "b", "b", "c"]
    outcomes = ["a", "<unk>", "b", "b", "c", "</s>"]
    expected = [model.next_word(sentence[:i])[word] for i, word in enumerate(outcomes)]
    assert model.probabilities([sentence] * 50) == pytest.approx(expected * 50, rel=1e-5)


def test_sampling_is_seeded_and_capped(model):
    samples = [model.generate(seed, max_length=3, unknown=False) for seed in range(20)]
    assert samples == [model.generate(seed, max_length=3, unknown=False) for seed in range(20)]
    assert len(set(map(tuple, samples))) > 1
    assert max(map(len, samples)) <= 3
    assert {word for sample in samples for word in sample} <= {"a", "b", "c"}


def test_each_word_gets_its_own_random_draw():
    model = CountNGram(1, "mle", 1).fit([["a", "b"] * 5000])
    assert set(model.generate(max_length=30)) == {"a", "b"}


@pytest.mark.parametrize(("temperature", "share"), [(1, 2 / 3), (0.5, 4 / 5), (0, 1), (1e-320, 1)])
def test_temperature_raises_probabilities_to_a_power(temperature, share):
    model = CountNGram(2, "mle", 1).fit(TINY)
    firsts = Counter(model.generate(seed, temperature=temperature)[0] for seed in range(400))
    assert firsts["a"] / 400 == pytest.approx(share, abs=0.05)


def test_generation_goes_on_from_a_start_and_leaves_it_alone():
    start = ["x"]
    model = CountNGram(2, "mle", 1).fit([["x", "<unk>"], ["y"]])
    assert model.generate(start=start, unknown=False) == ["x", "<unk>"]
    assert start == ["x"]


def test_windows_show_the_padding():
    assert KINDS["mle"]().windows(["a", "zebra"]) == [
        (("<s>", "<s>"), "a"),
        (("<s>", "a"), "<unk>"),
        (("a", "<unk>"), "</s>"),
    ]


def test_bad_input(model):
    for call, message in [
        (lambda: model.next_word("a b"), "context was 'a b'.*tokenize"),
        (lambda: model.next_word([["a"]]), "context holds"),
        (lambda: model.perplexity(["a", "b"]), r"sentences\[0\] was 'a'"),
        (lambda: model.perplexity([]), "sentences is empty"),
        (lambda: model.generate(start="a"), "start was"),
        (lambda: model.generate(temperature=-1), "temperature was"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()


@pytest.mark.parametrize("kind", [CountNGram, NeuralNGram])
def test_use_before_fit(kind):
    for call in kind().next_word, kind().generate, lambda: kind().perplexity(TINY):
        with pytest.raises(NotFittedError, match="Call fit"):
            call()


def test_the_models_share_a_vocabulary_by_default_or_when_given_one():
    text = TINY * 2
    assert CountNGram().fit(text).vocabulary == NeuralNGram(epochs=1).fit(text).vocabulary
    for model in CountNGram(), NeuralNGram(epochs=1):
        model.fit(text, vocabulary=["zebra", "a"])
        assert list(model.next_word()) == ["zebra", "a", "</s>", "<unk>"]
