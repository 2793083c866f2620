import numpy as np
import pytest

from lecture6.text.vocabulary import Vocabulary

TEXT = [["b", "a", "b"], ["c", "b", "a"], ["a", "b", "c", "d"]]
SYMBOLS = ["</s>", "<unk>", "<s>"]


def test_by_default_it_keeps_words_seen_more_than_twice_commonest_first():
    assert Vocabulary.build(TEXT).words == ["b", "a", *SYMBOLS]


def test_the_cap_counts_the_symbols():
    assert Vocabulary.build(TEXT, 1, max_size=4).words == ["b", *SYMBOLS]


def test_the_order_of_sentences_does_not_matter():
    assert Vocabulary.build([["y"], ["x"]], 1) == Vocabulary.build([["x"], ["y"]], 1)


def test_a_literal_unk_is_the_symbol_and_takes_no_second_place():
    vocabulary = Vocabulary.build([["<unk>", "<unk>", "a"]], 1, max_size=4)
    assert vocabulary.words == ["a", *SYMBOLS]
    assert vocabulary.unknown_share([["<unk>", "zebra", "a"]]) == 0.5


def test_keeping_no_word_is_said():
    with pytest.warns(UserWarning, match="lower min_count"):
        assert Vocabulary.build([["a"]]).words == SYMBOLS


def test_windows_are_padded_and_never_cross_sentences():
    X, y = Vocabulary(["a", "b"]).windows([["a", "zebra"], [], ["b"]], 2)
    assert X.tolist() == [[4, 4], [4, 0], [0, 3], [4, 4], [4, 4], [4, 1]]
    assert y.tolist() == [0, 3, 2, 2, 1, 2]


@pytest.mark.parametrize(
    ("tokens", "expected"),
    [("", [4, 4]), ("a", [4, 0]), ("b b a b", [0, 1]), ("b </s> a", [4, 0]), ("b <s>", [4, 4])],
)
def test_a_context_is_padded_cut_or_restarted(tokens, expected):
    assert Vocabulary(["a", "b"]).context(tokens.split(), 2).tolist() == expected


def test_generators_tuples_and_arrays_are_sentences_too():
    expected = Vocabulary.build(TEXT)
    assert Vocabulary.build(iter(sentence) for sentence in TEXT) == expected
    assert Vocabulary.build(tuple(map(np.array, TEXT))) == expected


@pytest.mark.parametrize(
    ("sentences", "message"),
    [
        ("a b", "sentences was 'a b'.*tokenize"),
        (["a", "b"], r"sentences\[0\] was 'a'"),
        (None, "sentences was None"),
        ([], "sentences is empty"),
        ([["a"], None], r"sentences\[1\] was None"),
        ([["a"], [1]], r"sentences\[1\] holds 1"),
        ([[["a"]]], r"sentences\[0\] holds \['a'\]"),
        ([["a"], ["<s>", "a"]], r"sentences\[1\].*adds these itself"),
        ([["a", "</s>"]], "adds these itself"),
    ],
)
def test_bad_sentences(sentences, message):
    with pytest.raises(ValueError, match=message):
        Vocabulary.build(sentences)
