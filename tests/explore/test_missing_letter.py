"""The missing-letter task, on which a hidden layer beats a linear model, but not a table."""

import json
from pathlib import Path
from string import ascii_lowercase

import numpy as np
import pytest
from sklearn.naive_bayes import MultinomialNB

from lecture6 import MLP, LogisticRegression, TextFeatures, datasets, explore
from lecture6.classifiers.letter_table import LetterTable
from lecture6.explore.lesson07 import _spellers
from tests.explore.audit import drag, text_faults

DEV = datasets.missing_letters("dev")


def whole_words(data):
    return [text.replace("_", c) for text, c in zip(data.texts, data.labels, strict=True)]


def test_each_puzzle_is_a_word_of_its_own_split_with_one_letter_hidden():
    for split, size in {"train": 30_000, "dev": 5_000, "test": 5_000}.items():
        data = datasets.missing_letters(split)
        words = {token for sentence in datasets.addresses(split) for token in sentence}
        assert len(data) == size
        assert set(whole_words(data)) <= words
        assert all(text.count("_") == 1 for text in data.texts)
    assert set(datasets.missing_letters().labels) == set(ascii_lowercase)
    assert DEV.texts[:3] == ["_peaker", "colum_us", "skyrock_t"]


def test_the_features_are_the_four_neighbours_in_order():
    X = datasets.letter_features(["gov_rnment", "a_", "_"]).toarray()
    assert (X.sum(axis=1) == 4).all()
    symbols = np.array([*ascii_lowercase, "#"])[X.reshape(3, 4, 27).argmax(axis=2)]
    assert ["".join(row) for row in symbols] == ["ovrn", "#a##", "####"]


@pytest.mark.parametrize("texts", ["c_t", ["cat"], ["c__t"], ["C_t"], ["caf_é"], [None]])
def test_other_texts_are_refused_with_an_example(texts):
    with pytest.raises(ValueError, match="such as"):
        datasets.letter_features(texts)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_the_hidden_layer_beats_the_linear_models_and_not_the_table(seed):
    train = datasets.missing_letters()
    X, X_dev = datasets.letter_features(train.texts), datasets.letter_features(DEV.texts)
    models = [make(seed).fit(X, train.labels) for make in _spellers.MODELS.values()]
    right = np.array([model.predict(X_dev) == DEV.labels for model in models])
    assert right.mean(axis=1) == pytest.approx([0.41, 0.48, 0.68, 0.73], abs=0.015)

    seen = set(whole_words(train))
    new = [word not in seen for word in whole_words(DEV)]
    softmax, network, table = right[1:, new].mean(axis=1)
    assert np.mean(new) < 0.2
    assert softmax == pytest.approx(0.3, abs=0.03)
    assert network == pytest.approx(0.4, abs=0.035)
    assert table == pytest.approx(0.42, abs=0.005)

    xor = datasets.letter_features(["_ll", "_nto", "w_ll", "w_nt"])
    guesses = ["".join(model.predict(xor)) for model in models]
    assert [letters == "aiia" for letters in guesses] == [False, False, True, True]


def test_most_contexts_of_four_letters_recur():
    def contexts(data):
        return [tuple(row) for row in datasets.letter_features(data.texts).indices.reshape(-1, 4)]

    seen = set(contexts(datasets.missing_letters()))
    assert f"{np.mean([context in seen for context in contexts(DEV)]):.0%}" == "91%"


def test_the_table_backs_off_from_four_neighbours_to_two_and_then_to_none():
    words = ["th_se", "th_se", "th_se", "ch_se", "c_t"]
    table = LetterTable().fit(datasets.letter_features(words), list("eooaa"))
    X = datasets.letter_features(["th_se", "wh_sk", "z_z"])
    expected = [[0, 1 / 3, 2 / 3], [1 / 4, 1 / 4, 2 / 4], [2 / 5, 1 / 5, 2 / 5]]  # a, e and o
    assert table.predict_proba(X) == pytest.approx(np.array(expected))
    assert table.predict_proba(X.toarray()) == pytest.approx(np.array(expected))
    with pytest.raises(ValueError, match="letter_features"):
        LetterTable().fit(np.eye(4), [0, 1, 0, 1])


@pytest.mark.slow
def test_the_game_shows_the_xor_in_spelling_and_no_letter_that_the_table_never_counted():
    game = explore.missing_letter()
    for word, place, linear in (
        ("all", 0, "a"),
        ("into", 0, "a"),
        ("will", 1, "i"),
        ("want", 1, "i"),
    ):
        game.set(word=word, hide=place)
        shown = [[text.get_text() for text in axes.texts] for axes in game.figure.axes[3:]]
        assert [letters[0][0] for letters in shown] == [linear, word[place], word[place]]
        assert not text_faults(game)
    assert len(shown[-1]) < len(shown[0])
    game.set(word="", guesses="e" * 20)
    assert all(share in game.caption.panel for share in ("41%", "48%", "73%"))


@pytest.mark.slow
def test_on_reviews_a_hidden_layer_gains_nothing_and_never_sees_not_dull():
    train, dev = datasets.movie_reviews("train"), datasets.movie_reviews("dev")
    assert not any("not dull" in text for text in train.texts)
    words = TextFeatures(ngrams=(1, 1))
    X, X_dev = words.fit_transform(train.texts), words.transform(dev.texts)
    logistic = LogisticRegression().fit(X, train.labels)
    for seed in range(3):
        network = MLP((8,), seed=seed, rate=0.003, epochs=2).fit(X, train.labels)
        assert network.score(X, train.labels) > logistic.score(X, train.labels)
        linear = MLP((8,), "linear", seed, rate=0.003, epochs=2).fit(X, train.labels)
        accuracy = network.score(X_dev, dev.labels)
        assert 0.755 < accuracy < 0.785
        assert accuracy == pytest.approx(linear.score(X_dev, dev.labels), abs=0.005)
        assert network.predict(words.transform(["not dull"])) == [0]


def test_the_score_counts_right_guesses_and_no_answer_shows_beforehand():
    game = explore.missing_letter(models=["Naive Bayes"])
    assert not game.figure.findobj(lambda artist: artist.get_gid() == "Naive Bayes")
    assert "speaker" not in " ".join(game.caption)
    train = datasets.missing_letters()
    bayes = MultinomialNB().fit(datasets.letter_features(train.texts), train.labels)
    right = (bayes.predict(datasets.letter_features(DEV.texts[:20])) == DEV.labels[:20]).sum()
    game.set(guesses="".join(DEV.labels[:18]).upper() + " qq and more")
    assert f"after 20 rounds: you 18, Naive Bayes {right}." in game.caption.description
    assert "41%" in game.caption.panel
    assert "hidden layer" not in " ".join(game.caption)
    game.press("new_game")
    assert (game.guesses, game.game) == ("", 1)


def test_a_click_or_the_button_moves_the_gap_in_the_readers_word():
    game = explore.missing_letter(models="Naive Bayes", word=" Question ")
    drag(game, (-2.5, 0))
    assert "P(u | " in game.caption.formula and "#q_es" in game.caption.formula
    game.set(hide=99)
    game.press("hide_next")
    assert game.hide == 0
    game.set(word="m" * 14)
    assert not text_faults(game)
    game.set(word="naïve")
    assert "a to z" in game.caption.note


def test_an_unknown_model_is_refused_with_the_list():
    with pytest.raises(ValueError, match="softmax regression"):
        explore.missing_letter(models=["softmax"])


def test_its_settings_of_version_1_open_whole():
    samples = Path(__file__).parents[1] / "samples" / "explorer-states-1-07.json"
    state = json.loads(samples.read_bytes())["missing_letter"]
    assert explore.missing_letter(**state).state.items() >= state.items()
