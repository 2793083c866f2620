import json
import os
import pickle
import tracemalloc
import zipfile
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from io import BytesIO
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from lecture6 import (
    MLP,
    CountNGram,
    LogisticRegression,
    Mixture,
    NaiveBayes,
    NeuralNGram,
    SoftmaxRegression,
    TextClassifier,
    TextFeatures,
    load,
    save,
)
from lecture6._support.model import NotFittedError
from lecture6.data import saved_models
from lecture6.data.saved_models import MODELS

SAMPLES = Path(__file__).parents[1] / "samples" / "models"
X = [[2, 0], [0, 1]]
TEXTS = ["Good fun, naïve 😀", "dull, not good"]
TINY = [["a", "b"], ["a", "c"], ["b"]]
MAKERS = {
    "LogisticRegression": lambda: LogisticRegression(0.1).fit(X, [False, True]),
    "SoftmaxRegression": lambda: SoftmaxRegression(0.1).fit([*X, [1, 1]], ["x", "y", "é"]),
    "NaiveBayes": lambda: NaiveBayes().fit(X, [date(2001, 1, 1), date(2002, 2, 2)]),
    "MLP": lambda: MLP((3, 2), epochs=9).fit(X, [3, 7]),
    "TextFeatures": lambda: TextFeatures(min_count=1, templates=["capitalised"]).fit(TEXTS),
    "TextClassifier": lambda: TextClassifier(TextFeatures(min_count=1), NaiveBayes()).fit(
        TEXTS, ["pos", "neg"]
    ),
    "CountNGram": lambda: CountNGram(2, min_count=1).fit(TINY),
    "NeuralNGram": lambda: NeuralNGram(2, 3, 4, 1, epochs=60).fit(TINY),
    "Mixture": lambda: Mixture(
        NeuralNGram(1, None, None, 1, epochs=60).fit(TINY), MAKERS["CountNGram"](), 0.25
    ),
}


def answers(model):
    if hasattr(model, "next_word"):
        return list(model.next_word(["a"]).values())
    if isinstance(model, TextFeatures):
        return model.transform(["Not good"]).toarray()[0].tolist()
    query = ["naïve fun"] if isinstance(model, TextClassifier) else [[1, 0]]
    return model.predict_proba(query)[0].tolist()


def rewrite(path, name, change):
    with zipfile.ZipFile(path) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    members[name] = change(members[name])
    with zipfile.ZipFile(path, "w") as archive:
        for member, data in members.items():
            archive.writestr(member, data)


@pytest.fixture
def path(tmp_path):
    save(MAKERS["NaiveBayes"](), tmp_path / "my.model")
    return tmp_path / "my.model"


@pytest.mark.parametrize("kind", MODELS)
def test_a_model_comes_back_the_same(kind, path):
    model = MAKERS[kind]()
    save(model, str(path))
    again = load(path)
    assert (repr(again), answers(again)) == (repr(model), answers(model))
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("kind", MODELS)
def test_files_of_version_1_still_open(kind):
    expected = json.loads((SAMPLES / "answers.json").read_text(encoding="utf-8"))[kind]
    model = load(SAMPLES / f"{kind}-v1.model")
    assert type(model) is MODELS[kind]
    assert answers(model) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    "labels",
    [
        ["no", "yes"],
        [b"no", b"yes"],
        [False, True],
        [0.5, 1.5],
        [1, 2**80],
        [Decimal("0.1"), Decimal("0.2")],
        [date(2001, 1, 1), date(2002, 2, 2)],
        [datetime(2001, 1, 1, 9, tzinfo=UTC), datetime(2001, 1, 1, 10, tzinfo=UTC)],
        [timedelta(days=-1, microseconds=1), timedelta(hours=1)],
    ],
)
def test_labels_keep_their_type(labels, path):
    save(NaiveBayes().fit(X, labels), path)
    assert repr(load(path).predict(X).tolist()) == repr(labels)


def test_numpy_settings_are_saved(path):
    save(MLP(np.array([2]), epochs=np.int64(9), rate=np.float32(0.5**7)).fit(X, [0, 1]), path)
    assert (load(path).hidden.tolist(), load(path).epochs) == ([2], 9)


def test_a_failed_save_leaves_the_old_file(path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    before = path.read_bytes()
    with pytest.raises(NotFittedError):
        save(MLP(), path)
    with pytest.raises(ValueError, match="frozenset cannot be saved"):
        save(NaiveBayes().fit(X, [frozenset(), frozenset("a")]), path)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        save(MAKERS["MLP"](), path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_bad_arguments(path):
    model = load(path)
    with pytest.raises(ValueError, match=r"save\(model, path\)"):
        save(path, model)
    with pytest.raises(ValueError, match="expected one of"):
        save(type("Mine", (NaiveBayes,), {})().fit(X, [0, 1]), path)
    for place in path.parent, path.parent / "missing" / "my.model":
        with pytest.raises(ValueError, match="folder that exists"):
            save(model, place)
    with pytest.raises(FileNotFoundError):
        load(path.with_name("other.model"))


def test_damage_is_reported_or_harmless(path):
    whole, expected = path.read_bytes(), answers(load(path))
    for place in range(0, len(whole), 3):
        path.write_bytes(whole[:place])
        with pytest.raises(ValueError, match="damaged"):
            load(path)
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 0x55]) + whole[place + 1 :])
        try:
            assert answers(load(path)) == expected  # the byte was a date, say
        except ValueError as error:
            assert "not a lecture6 model" in str(error)


def test_a_newer_file_asks_for_an_upgrade(path):
    rewrite(path, "model.json", lambda data: data.replace(b'"version": 3', b'"version": 4'))
    with pytest.raises(ValueError, match=r"newer.*format 4.*Upgrade"):
        load(path)


def test_other_files_are_refused(path):
    np.savez(arrays := BytesIO(), w=np.ones(2))
    for data in arrays.getvalue(), pickle.dumps([1]), b"text,label\n":
        path.write_bytes(data)
        with pytest.raises(ValueError, match="not a lecture6 model"):
            load(path)


def test_a_pickled_array_is_never_opened(path):
    np.save(pickled := BytesIO(), np.array([0.5, 0.5], dtype=object))
    rewrite(path, "0.npy", lambda _: pickled.getvalue())
    with pytest.raises(ValueError, match="damaged"):
        load(path)


def test_features_of_version_1_cut_text_as_they_did():
    features = load(SAMPLES / "TextFeatures-v1.model")
    assert "unk" in features.extract("a <unk>")
    assert "<unk>" in features.fit(["a <unk>"] * 3).extract("a <unk>")


def test_models_of_version_2_keep_their_idf_and_their_columns():
    weighted = load(SAMPLES / "TextClassifier-v2.model")
    assert weighted.predict_proba(["good plot"])[0, 1] == pytest.approx(0.6880371)
    # By hand: P(a | pos) = 6/8 and P(a | neg) = 1/7, with equal priors.
    p = load(SAMPLES / "NaiveBayes-v2.model").predict_proba(pd.DataFrame({"b": [0], "a": [1]}))
    assert p[0, 1] == pytest.approx((6 / 8) / (6 / 8 + 1 / 7))


@pytest.mark.parametrize(
    "labels",
    [
        [0, 1],
        ["0", "1"],
        [False, True],
        [0.5, 1.5],
        np.array([3, 7]),
        np.array(["no", "yes"]),
        [b"no", b"yes"],
        [date(2001, 1, 1), date(2002, 2, 2)],
    ],
)
def test_a_model_with_class_weights_can_be_fitted_again(labels, path):
    weights = dict(zip(labels, [1, 3], strict=True))
    save(NaiveBayes(class_weight=weights).fit(X, labels), path)
    assert load(path).class_weight == weights
    # With no features, all that is left is the prior.
    assert load(path).fit(X, labels).predict_proba([[0, 0]])[0] == pytest.approx([1 / 4, 3 / 4])


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("numbers-v2", [0, 1]),
        ("booleans-v2", [False, True]),
        ("digits-v2", ["0", "1"]),
        ("numbers-v3", [0, 1]),
    ],
)
def test_stored_class_weights_get_their_labels_back(name, labels):
    model = load(SAMPLES / f"weighted-{name}.model")
    assert repr(model.classifier.class_weight) == repr({labels[0]: 1, labels[1]: 3})
    assert model.fit(TEXTS, labels).predict_proba(["unseen"])[0] == pytest.approx([1 / 4, 3 / 4])


def test_a_model_over_the_limit_is_neither_unpacked_nor_saved(path, monkeypatch):
    monkeypatch.setattr(saved_models, "MOST_BYTES", 1_000_000)
    with pytest.raises(ValueError, match="over the limit of 1 MB"):
        save(NaiveBayes().fit(np.eye(2, 100_000), [0, 1]), path)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("9.npy", bytes(10_000_000))
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="unpacked, it is over the limit of 1 MB"):
            load(path)
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


def test_save_replaces_a_model_even_if_damaged_but_no_other_file(path):
    model, whole = load(path), path.read_bytes()
    for before in whole[:100], b"":
        path.write_bytes(before)
        save(model, path)
        assert path.read_bytes() == whole
    path.write_bytes(b"text,label\n")
    with pytest.raises(FileExistsError, match="not a saved model"):
        save(model, path)
    assert path.read_bytes() == b"text,label\n"
