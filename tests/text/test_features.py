import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer

from lecture6 import TextFeatures

texts = st.lists(st.lists(st.sampled_from("abcd")).map(" ".join), min_size=1, max_size=6)


@given(texts, texts, st.sampled_from([(1, 1), (1, 2), (2, 3)]), st.booleans())
def test_the_matrix_is_count_vectorizers(train, new, ngrams, binary):
    train = [*train, "a b c"]
    ours = TextFeatures(ngrams, 1, binary)
    theirs = CountVectorizer(ngram_range=ngrams, binary=binary, token_pattern=r"\w")
    assert (ours.fit_transform(train) != theirs.fit_transform(train)).nnz == 0
    assert ours.names == theirs.get_feature_names_out().tolist()
    assert (ours.transform(new) != theirs.transform(new)).nnz == 0


def test_seen_more_than_twice_is_a_count_of_three():
    assert TextFeatures((1, 1), min_count=3).fit(["a a b", "a b c"]).names == ["a"]


def test_templates():
    features = TextFeatures((1, 1), templates=["capitalised", "suffix", "character"])
    assert features.extract("Boring B2") == [
        "boring", "b2", "<capitalised>", "<capitalised>", "<ends in ing>", "<contains 2>",
    ]  # fmt: skip


def test_fitting_again_forgets_the_old_features():
    features = TextFeatures((1, 1), 1).fit(["a b"])
    features.transform(["a"])
    assert features.fit(["b c"]).transform(["a b"]).toarray().tolist() == [[1, 0]]


@pytest.mark.parametrize(
    ("settings", "given", "message"),
    [
        ({}, "one text", r"Write \[text\]"),
        ({}, [], "texts is empty"),
        ({}, ["a", None], r"texts\[1\] was None"),
        ({}, ["a b"], "lower min_count"),
        ({"ngrams": 2}, ["a"], "ngrams was 2"),
        ({"ngrams": (2, 1)}, ["a"], "longest of ngrams was 1"),
        ({"templates": ["sufix"]}, ["a"], "was 'sufix'"),
    ],
)
def test_bad_input_is_named(settings, given, message):
    with pytest.raises(ValueError, match=message):
        TextFeatures(**settings).fit(given)


def test_transform_before_fit():
    with pytest.raises(ValueError, match="Call fit first"):
        TextFeatures().transform(["a"])
