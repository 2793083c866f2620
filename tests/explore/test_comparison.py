import numpy as np
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

from lecture6.data.labelled import LabelledTexts
from lecture6.explore.lesson10._comparison import MODELS, Comparison, cut_off, small_network


def topics(sizes, telling):
    """Five words to a text, each of which is its class's own with probability `telling`."""
    rng = np.random.default_rng(0)
    labels = [f"class {k}" for k, size in enumerate(sizes) for _ in range(size)]
    texts = [
        " ".join(
            f"k{label[6:]}w{rng.integers(3)}" if rng.random() < telling else f"w{rng.integers(30)}"
            for _ in range(5)
        )
        for label in labels
    ]
    return LabelledTexts(texts, labels)


def test_baseline_naive_bayes_and_its_mistakes_agree_with_scikit_learn():
    found = Comparison(topics([30, 90, 50], telling=0.15), 3, lambda _: None)
    train, test, result = found.train, found.test, found.results["Naive Bayes"]
    words = CountVectorizer(ngram_range=(1, 2), binary=True).fit(train.texts)
    X, X_test = words.transform(train.texts), words.transform(test.texts)
    theirs = MultinomialNB().fit(X, train.labels)
    assert found.baseline["accuracy"] == DummyClassifier().fit(X, train.labels).score(
        X_test, test.labels
    )
    assert result.scores["accuracy"] == theirs.score(X_test, test.labels)
    P = theirs.predict_proba(X_test)
    np.testing.assert_allclose(result.sureness, P.max(axis=1))
    wrong = theirs.predict(X_test) != np.array(test.labels)
    truth = P[np.arange(len(P)), [int(label[-1]) for label in test.labels]]
    assert wrong.sum() > 3
    np.testing.assert_allclose(truth[result.mistakes], np.sort(truth[wrong]))


@pytest.mark.slow
@pytest.mark.parametrize("K", [2, 12])
def test_every_model_finds_the_words_that_were_planted(K):
    said = []
    found = Comparison(topics([25] * K, telling=0.7), 0, said.append)
    for name in MODELS:
        assert found.results[name].scores["accuracy"] >= 0.9
        for label, columns in zip(found.names, found.results[name].strongest, strict=True):
            assert f"k{label[6:]}w" in found.features.names[columns[0]]
    assert sum("epoch" in message for message in said) == found.results["MLP"].model.epochs


def test_the_work_for_each_text_does_not_grow_with_the_data():
    assert [cut_off(["x" * 100] * m, 2) for m in (10, 1000, 250_000)] == [1, 2, 50]
    assert cut_off(["x" * 100] * 25_000, 1000) == 250
    network = small_network(100_000, 2)
    assert (network.epochs, network.batch_size) == (3, 512)


def test_too_many_texts_and_classes_are_refused_before_any_work():
    data = LabelledTexts(["a"] * 31_000, list(range(1000)) * 31)
    with pytest.raises(ValueError, match="Keep to 30,000 texts"):
        Comparison(data, 0, pytest.fail)
