"""What lesson 2's explorers plot, and what its text says that they show."""

import re
from functools import cache

import numpy as np
import pytest
from scipy.special import expit, logit
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.naive_bayes import BernoulliNB, MultinomialNB

from lecture6 import NaiveBayes, TextFeatures, datasets, explore, tokenize
from lecture6.data.labelled import LabelledTexts
from lecture6.explore.lesson02._independence import generate, with_copies
from tests.explore.audit import artist, drag, text_faults, tooltips

TRAIN, DEV = datasets.movie_reviews("train"), datasets.movie_reviews("dev")
y = np.array(TRAIN.labels)


@cache
def reference_bag(binary=True):
    counter = CountVectorizer(analyzer=tokenize)
    totals = counter.fit_transform(TRAIN.texts).sum(axis=0).A1
    kept = counter.get_feature_names_out()[totals >= 2]
    counter = CountVectorizer(analyzer=tokenize, vocabulary=kept, binary=binary)
    return counter, counter.fit_transform(TRAIN.texts)


@cache
def reference_model():
    return LogisticRegression(C=1 / (0.001 * len(y)), tol=1e-6, max_iter=1000).fit(
        reference_bag()[1], y
    )


def score(explorer, text):
    explorer.set(text=text)
    return logit(artist(explorer, "p").get_ydata()[1])


def bar_lengths(explorer):
    return [path.vertices[1, 0] for path in explorer.figure.axes[0].collections[0].get_paths()]


def test_the_bars_are_scikit_learns_weights_and_add_up_to_the_score():
    explorer, (counter, _), model = explore.review_pushes(), reference_bag(), reference_model()
    opening = explorer.text
    z = model.decision_function(counter.transform([opening]))[0]
    assert sum(bar_lengths(explorer)) == pytest.approx(score(explorer, opening))
    assert score(explorer, opening) == pytest.approx(z, abs=0.01)
    assert 0.45 < expit(z) < 0.5  # wrong, narrowly
    explorer.set(text="Dull, dull zzxqy")
    weights = [model.coef_[0, counter.vocabulary_[name]] for name in ("dull", ",")]
    assert bar_lengths(explorer) == pytest.approx([*weights, *model.intercept_], abs=0.01)


def test_without_bigrams_not_always_gives_the_same_small_contribution():
    explorer = explore.review_pushes()
    moves = [
        score(explorer, text.format("not")) - score(explorer, text.format(""))
        for text in ("The film is {} good.", "The film is {} bad.", "{} only funny")
    ]
    assert moves == pytest.approx([moves[0]] * 3)
    assert -0.2 < moves[0] < 0


@pytest.mark.slow
def test_bigrams_help_only_where_the_pair_was_seen():
    explorer = explore.review_pushes(bigrams=True)
    assert score(explorer, explorer.text) < 0
    assert "“not dull”" in explorer.caption.panel.split("Too rare")[1]
    assert score(explorer, "The film is good.") > 0 > score(explorer, "The film is not good.")
    assert "“not good”" in explorer.caption.panel.split("Too rare")[1]
    assert score(explorer, "only funny") < score(explorer, "not only funny")
    assert np.sign(bar_lengths(explorer)[:4]).tolist() == [-1, -1, 1, 1]


@pytest.mark.parametrize("text", ["", "zzxqy 🎬"])
def test_with_no_known_feature_the_bias_decides(text):
    explorer = explore.review_pushes()
    assert score(explorer, text) == pytest.approx(reference_model().intercept_[0], abs=0.01)
    assert "bias alone" in explorer.caption.note


def test_a_weak_penalty_overfits_and_the_dev_set_prefers_a_middling_one():
    explorer, (counter, X), model = explore.feature_design(), reference_bag(), reference_model()
    train, dev = (
        artist(explorer, gid).get_ydata() / 100
        for gid in ("training set accuracy", "dev set accuracy")
    )
    expected = model.score(X, y), model.score(counter.transform(DEV.texts), DEV.labels)
    assert (train[2], dev[2]) == pytest.approx(expected, abs=0.006)
    assert train[0] > 0.99
    assert (np.diff(train) < 0).all()
    assert dev.argmax() == 2
    assert all(word in explorer.caption.panel for word in ("mike", "spider"))
    drag(explorer, (2.2, 70))
    assert explorer.price == 0.001
    assert f"<td>{counter.get_feature_names_out()[model.coef_.argmin()]}<" in explorer.caption.panel


@pytest.mark.slow
def test_bigrams_help_a_high_cut_off_hurts_and_l1_leaves_few_weights():
    def figures(**controls):
        explorer = explore.feature_design(price=0.001, **controls)
        sizes = re.findall(r"<b>([\d,]+)</b>", explorer.caption.formula)
        accuracy = artist(explorer, "dev set accuracy").get_ydata()
        return *(int(n.replace(",", "")) for n in sizes), accuracy

    words, _, words_dev = figures()
    pairs, used, pairs_dev = figures(phrases="+ bigrams")
    few, _, few_dev = figures(phrases="+ bigrams", min_count=10)
    assert few < words == reference_bag()[1].shape[1] < pairs == used
    assert few_dev[2] < words_dev[2] < pairs_dev[2] > pairs_dev.max() - 1
    assert 100 < figures(phrases="+ bigrams", penalty="L1")[1] < 400


def test_a_cut_off_of_three_keeps_what_is_seen_three_times():
    assert TextFeatures((1, 1), min_count=3).fit(["a b c", "a b", "a"]).names == ["a"]


@pytest.mark.slow
@pytest.mark.parametrize("extra", [{"counts": True}, {"template": "suffix"}])
def test_counts_and_suffixes_change_the_model_but_hardly_its_dev_accuracy(extra):
    plain, other = (explore.feature_design(price=0.001, **more) for more in ({}, extra))
    assert plain.caption.panel != other.caption.panel
    before, after = (
        artist(explorer, "dev set accuracy").get_ydata()[2] for explorer in (plain, other)
    )
    assert after == pytest.approx(before, abs=2)


@pytest.mark.slow
@pytest.mark.parametrize(("word", "certainty"), [("best", 1), ("too", 0)])
def test_copies_make_naive_bayes_certain_and_leave_logistic_regression_alone(word, certainty):
    explorer, (counter, X) = explore.copied_feature(word=word), reference_bag()
    x = X[:, [counter.vocabulary_[word]]].toarray()
    bayes = [BernoulliNB().fit(np.tile(x, k), y).predict_proba([[1] * k]) for k in range(1, 11)]
    assert artist(explorer, "Naive Bayes").get_ydata() == pytest.approx([p[0, 1] for p in bayes])
    assert bayes[-1][0, 1] == pytest.approx(certainty, abs=0.001)
    share = y[x[:, 0] == 1].mean()
    assert artist(explorer, "true").get_ydata()[0] == pytest.approx(share)
    assert artist(explorer, "logistic regression").get_ydata() == pytest.approx(share, abs=0.002)
    one, ten = with_copies(x[:, 0], y, 1), with_copies(x[:, 0], y, 10)
    assert (ten[0].weight, ten[1].weight) == pytest.approx(
        (one[0].weight, one[1].weight / 10), rel=0.01
    )
    assert [expit(10 * v.weight + v.bias) for v in ten] == pytest.approx([v.p for v in ten])


def test_generated_words_have_scikit_learns_probabilities_and_can_mislead():
    explorer, (counter, X) = explore.naive_bayes_writes(), reference_bag(binary=False)
    model, posteriors = MultinomialNB().fit(X, y), []
    for seed in range(4):
        explorer.set(seed=seed)
        words = [text.get_text() for text in explorer.figure.axes[0].texts]
        chances = np.exp(model.feature_log_prob_[:, [counter.vocabulary_[w] for w in words]])
        assert artist(explorer, "y1").get_xdata() == pytest.approx(chances[1])
        label = int("label positive" in explorer.caption.description)
        posteriors.append(model.predict_proba(counter.transform([" ".join(words)]))[0, label])
        assert explorer.caption.description.endswith(f"{posteriors[-1]:.2f}.")
    assert min(posteriors) < 0.5 < max(posteriors)


def test_generation_draws_a_label_and_then_that_labels_words():
    model = NaiveBayes(alpha=0).fit([[3, 1, 0], [0, 0, 1], [0, 0, 1], [0, 0, 1]], [0, 1, 1, 1])
    labels, texts = map(np.array, zip(*(generate(model, 10, s) for s in range(400)), strict=True))
    assert labels.mean() == pytest.approx(0.75, abs=0.06)
    assert (texts[labels == 1] == 2).all()
    assert (texts[labels == 0] == 0).mean() == pytest.approx(0.75, abs=0.06)


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["review_pushes", "feature_design", "copied_feature", "naive_bayes_writes"]
)
def test_a_tiny_file_with_three_awkward_labels_works(name):
    texts = ["très bon $x^$", "bon 好", "bon <img>", "nul किताब", "très nul", "bof"]
    labels = ["<img> WWW aimé"] * 3 + ["détesté"] * 2 + ["$bof$"]
    explorer = getattr(explore, name)(data=LabelledTexts(texts, labels))
    assert "against the rest" in explorer.caption.note
    assert "<img" not in explorer.caption.formula + explorer.caption.panel
    assert not text_faults(explorer)
    assert explorer.state.get("text", "bof") in texts
    with pytest.raises(ValueError, match="only one class, 'a'"):
        getattr(explore, name)(data=LabelledTexts(texts, ["a"] * 6))


def test_a_cut_off_that_leaves_nothing_is_explained():
    data = LabelledTexts(["good", "fine", "bad", "poor"], ["yes", "yes", "no", "no"])
    assert "Lower the cut-off" in explore.feature_design(data=data, min_count=5).caption.note


def test_each_bar_names_its_whole_feature_and_contribution():
    explorer, (counter, _) = explore.review_pushes(text="dull <b>"), reference_bag()
    weight = reference_model().coef_[0, counter.vocabulary_["dull"]]
    name, shown = tooltips(explorer)[0].replace("−", "-").split(": ")
    assert (name, float(shown)) == ("dull", pytest.approx(weight, abs=0.01))


def test_the_curves_can_stop_at_the_chosen_number_of_copies():
    explorer = explore.copied_feature(copies=1, whole_curves=False)
    assert len(artist(explorer, "Naive Bayes").get_ydata()) == 1
    assert not [text for text in tooltips(explorer) if "× 2" in text]
    drag(explorer, (7, 0.5))
    assert len(artist(explorer, "Naive Bayes").get_ydata()) == 7


def test_the_penalty_shows_in_the_dev_loss_far_more_than_in_the_dev_accuracy():
    explorer, (counter, X), model = explore.feature_design(), reference_bag(), reference_model()
    train, dev = (
        artist(explorer, gid).get_ydata() for gid in ("training set loss", "dev set loss")
    )
    sets = (y, X), (DEV.labels, counter.transform(DEV.texts))
    expected = [log_loss(labels, model.predict_proba(rows)) for labels, rows in sets]
    assert [train[2], dev[2]] == pytest.approx(expected, abs=0.01)
    assert (np.diff(train) > 0).all()
    assert dev[0] > dev[4] > dev[2]
    assert dev[2] / dev[0] == pytest.approx(2 / 3, abs=0.04)
    accuracy = artist(explorer, "dev set accuracy").get_ydata()
    assert 0 < accuracy[2] - accuracy[0] < 2
