from functools import partial
from itertools import islice

import numpy as np
import pytest
from scipy.spatial.distance import cosine
from tqdm import tqdm

from lecture6 import CountNGram, NeuralNGram, datasets
from lecture6.language_models import early_stopping, network
from lecture6.updates import descend, weight_decay

XOR = [["a", "a", "same"], ["b", "b", "same"], ["a", "b", "differ"], ["b", "a", "differ"]] * 3
small = partial(NeuralNGram, context=2, embedding=8, hidden=16)


def test_the_lectures_full_model_takes_a_step():
    model = NeuralNGram(3, None, 300, update="sgd", rate=0.1, dropout=0)
    steps = model.steps([["w1", "w2", "w3"]], vocabulary=[f"w{i}" for i in range(9997)])
    assert (model.W1.shape, model.W2.shape, model.E) == ((30_000, 300), (300, 10_000), None)
    assert model.parameter_count == 12_010_300
    assert next(steps).cost > next(steps).cost


@pytest.mark.parametrize("embedding", [None, 48])
@pytest.mark.parametrize("settings", [{}, {"update": "sgd", "activation": "relu"}])
def test_only_a_hidden_layer_learns_what_needs_two_words_together(embedding, settings):
    def worst(hidden):
        model = NeuralNGram(2, embedding, hidden, **settings).fit(XOR, progress=False)
        return min(model.next_word(sentence[:2])[sentence[2]] for sentence in XOR)

    assert worst(128) > 0.8
    assert worst(None) <= 0.5


@pytest.mark.parametrize("sentences", [170, pytest.param(600, marks=pytest.mark.slow)])
def test_it_beats_counting_even_on_a_short_real_text(sentences):
    train, dev = datasets.addresses()[:sentences], datasets.addresses("dev")[:200]
    neural = NeuralNGram().fit(train, progress=False)
    assert neural.perplexity(dev) < CountNGram().fit(train).perplexity(dev)


def test_early_stopping_waits_out_a_plateau():
    assert NeuralNGram(2, None).fit(XOR * 25, progress=False).next_word(["a", "a"])["same"] > 0.8


def test_it_starts_as_a_smoothed_unigram_model():
    model = small()
    model.steps(XOR)
    assert np.exp(model.b2[model.vocabulary.numbers["same"]]) == pytest.approx((6 + 1) / (48 + 7))


def test_one_seed_gives_one_model():
    a, b, c = (small(seed=seed, epochs=5).fit(XOR).W2 for seed in (0, 0, 1))
    assert np.array_equal(a, b)
    assert not np.array_equal(a, c)


def test_steps_train_the_model_in_place_and_end_only_if_told():
    model = small()
    steps = model.steps(XOR)
    before = model.perplexity(XOR)
    assert len(list(islice(steps, 600))) == 600
    assert model.perplexity(XOR) < before / 2
    assert len(list(small(epochs=2, batch_size=10).steps(XOR))) == 10


def test_it_stops_early_and_keeps_the_best_weights():
    dev = [*XOR, ["a", "a", "differ"], ["same", "same", "b"]]
    model = small(epochs=5000).fit(XOR, dev)
    assert len(model.perplexities_) < 30
    assert model.perplexity(dev) == pytest.approx(min(model.perplexities_))
    assert model.perplexities_[-1] > min(model.perplexities_)


@pytest.mark.parametrize("after", [25, 100])
def test_an_interrupt_keeps_what_was_learned(monkeypatch, after):
    real, calls = network.cost_and_gradient, iter(range(after, -1, -1))

    def interrupted(*arguments):
        if not next(calls):
            raise KeyboardInterrupt
        return real(*arguments)

    monkeypatch.setattr(network, "cost_and_gradient", interrupted)
    with pytest.warns(UserWarning, match="interrupted"):
        model = small().fit(XOR)
    assert model.perplexity(XOR) < 0.95 * model.perplexities_[0]


def test_divergence_is_said_and_leaves_no_broken_weights():
    with pytest.warns(UserWarning, match="diverged.*smaller rate"):
        small(update="sgd", rate=1000, epochs=40).fit(XOR)
    model = small(update="sgd", rate=1e30, activation="relu")
    with pytest.raises(ValueError, match=r"diverged.*smaller rate"):
        model.fit(XOR)
    with pytest.raises(ValueError, match="not fitted"):  # as it was before
        model.perplexity(XOR)


def test_progress_shows_only_when_slow_and_wanted(monkeypatch, capsys):
    small(epochs=2).fit(XOR)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(early_stopping, "tqdm", lambda **options: tqdm(**{**options, "delay": 0}))
    small(epochs=2).fit(XOR, progress=False)
    assert capsys.readouterr() == ("", "")
    small(epochs=2).fit(XOR)
    assert "perplexity" in capsys.readouterr().err


def test_weight_decay_shrinks_weights_and_spares_biases():
    theta, update = [np.ones((1, 1)), np.ones(1)], weight_decay(descend(1), 0.01)
    for _ in range(32):
        update(theta, [0, 0])
    assert (theta[0].item(), theta[1].item()) == pytest.approx((0.99**32, 1))


def test_hidden_values_follow_the_formula():
    model = small(epochs=5).fit(XOR)
    x = np.hstack([model.E[model.vocabulary.numbers[word]] for word in ("<s>", "b")])
    assert model.hidden_values(["b"]) == pytest.approx(np.tanh(x @ model.W1 + model.b1), abs=1e-6)


def test_words_used_alike_become_neighbours():
    text = [[animal, "eats"] for animal in ("cat", "dog")] + [[v, "rusts"] for v in ("car", "van")]
    model = small(min_count=1).fit(text)
    [(word, similarity)] = model.neighbours("cat", 1)
    assert word == "dog"
    assert similarity == pytest.approx(
        1 - cosine(*model.E[model.vocabulary.encode(["cat", "dog"])])
    )
    assert len(model.neighbours("cat", 99)) == 5


def test_asking_for_what_a_model_lacks():
    bare = small(embedding=None, hidden=None, epochs=1).fit(XOR)
    with pytest.raises(ValueError, match="One-hot"):
        bare.neighbours("a")
    with pytest.raises(ValueError, match="no hidden layer"):
        bare.hidden_values(["a"])
    with pytest.raises(ValueError, match="word was 'zebra'"):
        small(epochs=1).fit(XOR).neighbours("zebra")


@pytest.mark.parametrize(
    ("name", "value"),
    list(
        {
            "context": 0,
            "embedding": 0,
            "hidden": (8, 8),
            "seed": -1,
            "activation": "tan",
            "update": "adamw",
            "rate": 0,
            "batch_size": 0,
            "epochs": 0,
            "dropout": 1,
            "weight_decay": float("nan"),
        }.items()
    ),
)
def test_a_bad_setting_is_named_and_costs_no_weights(name, value):
    model = small(epochs=1).fit(XOR)
    weights = model.weights
    with pytest.raises(ValueError, match=f"^{name} was"):
        model.set_params(**{name: value}).fit(XOR)
    assert model.weights is weights


def test_bad_dev_text_is_named():
    with pytest.raises(ValueError, match=r"dev\[0\] was 'a b'"):
        small().fit(XOR, ["a b"])
