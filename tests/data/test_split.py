from collections import Counter

import pytest

from lecture6.data.labelled import LabelledTexts
from lecture6.data.split import count_duplicates, split

LABELS = ["a"] * 50 + ["b"] * 10 + ["pair"] * 2 + ["alone"]
DATA = LabelledTexts([f"{label} {i}" for i, label in enumerate(LABELS)], LABELS)


def test_each_class_gives_its_share_and_nothing_is_lost():
    train, test = split(DATA)
    assert Counter(test.labels) == {"a": 10, "b": 2, "pair": 1}
    assert sorted(train.texts + test.texts) == sorted(DATA.texts)
    for part in (train, test):
        assert [text.split()[0] for text in part.texts] == part.labels


def test_every_class_is_trained_on():
    assert set(split(DATA, 0.99)[0].labels) == set(LABELS)


def test_the_seed_decides():
    assert split(DATA, seed=1) == split(DATA, seed=1) != split(DATA, seed=2)


@pytest.mark.parametrize("share", [0, 1, 20, "0.2"])
def test_bad_share(share):
    with pytest.raises(ValueError, match="test_share was"):
        split(DATA, share)


def test_too_few_to_split():
    with pytest.raises(ValueError, match="no class with two examples"):
        split(LabelledTexts(["x", "y"], ["a", "b"]))


def test_duplicates_are_what_a_model_cannot_tell_apart():
    train = LabelledTexts(["I’d go.", "No"], [1, 0])
    assert count_duplicates(train, LabelledTexts(["i'd  go .", "No", "No way"], [1, 1, 0])) == 2
