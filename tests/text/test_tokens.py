import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lecture6.text.tokens import split_sentences, tokenize


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("किताब पानी", "किताब पानी"),
        ("na\u00efve nai\u0308ve", "naïve naïve"),
        ("I’d I'd", "i'd i'd"),
        ("Not good, 3.5/10!", "not good , 3.5 / 10 !"),
        ("Очень ХОРОШО.", "очень хорошо ."),
        ("很好看abc。", "很 好 看 abc 。"),
        ("ดีมาก", "ดี ม า ก"),
        ("좋은 영화", "좋은 영화"),
        ("good👍🏽👨‍👩‍👧❤️🇬🇧🇫🇷", "good 👍🏽 👨‍👩‍👧 ❤️ 🇬🇧 🇫🇷"),
        ("\u200fשלום\u200e.", "שלום ."),
        ("\ufeffco\u00adoperate", "cooperate"),
        (" \n", ""),
    ],
)
def test_tokens(text, tokens):
    assert tokenize(text) == tokens.split()


def test_case_can_be_kept():
    assert tokenize("New York", lower=False) == ["New", "York"]


def test_only_strings_are_tokenized():
    with pytest.raises(ValueError, match="text was None"):
        tokenize(None)


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.text("aéñ한がกि好👍 \n'.,1"))
def test_nothing_is_lost_and_composition_does_not_matter(text):
    tokens = tokenize(text)
    assert tokenize(unicodedata.normalize("NFD", text)) == tokens
    assert "".join(tokens) == "".join(unicodedata.normalize("NFC", text).split())


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. J. Smith left.", "“Why?”", "Nobody knows."],
        ["It cost 3.5 m. or so!", "Yes."],
        ["「好。」", "不好！"],
        ["यह किताब है।", "वह पानी है॥", "हाँ"],
        ["یہ کتاب ہے۔", "وہ پانی ہے۔"],
    ],
)
def test_sentences(sentences):
    assert split_sentences(" ".join(sentences)) == sentences
