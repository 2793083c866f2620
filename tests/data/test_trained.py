import numpy as np
import pytest
from scipy.optimize import minimize

from lecture6 import CountNGram, Mixture, datasets
from lecture6.data.trained import (
    ADDRESS_MODEL,
    SCOREBOARD,
    address_model,
    board_network,
    board_scores,
)
from lecture6.language_models.counts import count_ngrams
from tools import train_scoreboard

ENTRIES = board_scores()["contexts"]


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


def test_the_scoreboards_files_are_small():
    assert sum(file.stat().st_size for file in SCOREBOARD.iterdir()) < 4_000_000


@pytest.mark.parametrize("k", range(1, 6))
def test_the_shipped_networks_give_the_boards_scores_on_a_sample(k):
    sample = datasets.addresses("test")[:: train_scoreboard.SAMPLE]
    for name in "linear", "hidden":
        model, entry = board_network(name, k), ENTRIES[k][name]
        assert (model.context_size, model.parameter_count) == (k, entry["size"])
        assert model.vocabulary == board_network("hidden", 1).vocabulary
        assert model.perplexity(sample) == pytest.approx(entry["sample"], abs=0.002)


def test_the_one_hot_networks_sizes_are_those_of_the_formula():
    for k in range(1, 6):
        assert ENTRIES[k]["one-hot"]["size"] == (k * 2000 + 1) * 128 + (128 + 1) * 2000


@pytest.mark.slow
@pytest.mark.parametrize("k", range(1, 6))
def test_the_board_has_the_whole_test_sets_scores_and_no_nearby_smoothing_is_better(k):
    train, dev, test = map(datasets.addresses, ("train", "dev", "test"))
    entries, models = ENTRIES[k], {name: board_network(name, k) for name in ("linear", "hidden")}
    alpha, discount = entries["add-alpha"]["alpha"], entries["kneser-ney"]["discount"]
    for name, smoothing, settings in (
        ("add-alpha", "add-k", [{"k": alpha * factor} for factor in (1, 0.5, 2)]),
        ("kneser-ney", "kneser-ney", [{"discount": discount + d} for d in (0, -0.05, 0.05)]),
    ):
        fitted = [CountNGram(k + 1, smoothing, max_size=2000, **s).fit(train) for s in settings]
        ours, *others = (model.perplexity(dev) for model in fitted)
        assert ours < 1.002 * min(others)
        models[name] = fitted[0]
    models["mixture"] = Mixture(models["hidden"], models["kneser-ney"]).tune(dev)
    for name, model in models.items():
        assert model.perplexity(test) == pytest.approx(entries[name]["perplexity"], abs=0.01)
    unseen = 1 - models["add-alpha"].seen(test).mean()
    assert unseen == pytest.approx(entries["counts"]["unseen"], abs=1e-4)


def test_the_whole_tool_writes_a_board_that_can_be_read(tmp_path, monkeypatch):
    few = {split: datasets.addresses(split)[:80] for split in ("train", "dev", "test")}
    monkeypatch.setattr(datasets, "addresses", few.get)
    monkeypatch.setattr(train_scoreboard, "LONGEST", 1)
    monkeypatch.setattr("sys.argv", ["train_scoreboard.py", str(folder := tmp_path / "board")])
    train_scoreboard.main()
    scores = board_scores(folder)
    assert scores.keys() == board_scores().keys()
    for made, shipped in zip(scores["contexts"], ENTRIES[:2], strict=True):
        assert {n: e.keys() for n, e in made.items()} == {n: e.keys() for n, e in shipped.items()}
    for name in "linear", "hidden":
        perplexity = board_network(name, 1, folder).perplexity(few["test"])
        assert perplexity == pytest.approx(scores["contexts"][1][name]["perplexity"], abs=0.001)


@pytest.mark.slow
def test_the_tool_remakes_a_shipped_network(tmp_path):
    model = train_scoreboard.trained("hidden", 3)
    exact = model.perplexity(datasets.addresses("test"))
    rounded = train_scoreboard.shipped(model, "hidden", tmp_path)
    entry = train_scoreboard.scored(rounded, rounded.parameter_count)
    assert entry == pytest.approx(ENTRIES[3]["hidden"], rel=0.01)
    assert entry["perplexity"] == pytest.approx(exact, rel=0.01)


def modified_kneser_ney(k, split):
    """Test or dev perplexity, given three discounts for each length: for counts of 1, 2, and more.

    This is the model of Chen and Goodman (1999).
    """
    train = datasets.addresses()
    model = CountNGram(k + 1, max_size=2000).fit(train)
    tables = list(count_ngrams(*model.vocabulary.windows(train, k), 2000))[::-1]
    rows = model._rows(*model.vocabulary.windows(datasets.addresses(split), k))
    levels = []
    for (context, ngram), (_, ngrams, counts) in zip(rows, tables, strict=True):
        kinds = [np.bincount(ngrams // 2000, counts.clip(max=3) == c)[context] for c in (1, 2, 3)]
        total = np.bincount(ngrams // 2000, counts)[context]
        levels.append((context >= 0, np.where(ngram >= 0, counts[ngram], 0), total, kinds))

    def perplexity(discounts):
        p = 1 / 1999
        for (seen, count, total, kinds), D in zip(levels, discounts.reshape(-1, 3), strict=True):
            kept = count - np.append(0, D)[count.clip(max=3)]
            p = np.where(seen, (kept + D @ kinds * p) / total, p)
        return np.exp(-np.log(p).mean())

    return perplexity


@pytest.mark.slow
@pytest.mark.parametrize(("k", "expected"), [(3, 57), (5, 57)])
def test_modified_kneser_ney_is_a_stronger_rival_but_stalls_behind_the_network(k, expected):
    start, bounds = np.full(3 * k + 3, 0.75), [(0.01, 1), (0.01, 2), (0.01, 3)] * (k + 1)
    on_test = modified_kneser_ney(k, "test")
    plain = CountNGram(k + 1, max_size=2000).fit(datasets.addresses())
    assert on_test(start) == pytest.approx(plain.perplexity(datasets.addresses("test")))
    best = minimize(modified_kneser_ney(k, "dev"), start, bounds=bounds, tol=1e-5).x
    assert round(on_test(best)) == expected > ENTRIES[k]["hidden"]["perplexity"] + 1
