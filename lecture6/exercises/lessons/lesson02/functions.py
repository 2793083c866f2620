"""Lesson 2's functions to write, and the mistakes made in them."""

from collections.abc import Iterator

import numpy as np

from lecture6.authoring import Case, Code, mistakes_in
from lecture6.text import tokens as l6

_WORDS = ["not", "dull", "warm", "fun", "funny"]


def presence(tokens: list[str], names: list[str]) -> list[int]:
    # One entry for each name, in the order of names, however long the text is.
    return [1 if name in tokens else 0 for name in names]


def _texts_and_names(rng: np.random.Generator) -> Iterator[Case]:
    yield ["warm"], ["dull", "warm"]
    yield ["not", "dull", "not", "boring"], ["dull", "not", "warm"]
    yield ["funny"], ["funny", "fun"]
    yield [], ["dull", "warm"]
    for length in (3, 6, 12):
        yield rng.choice(_WORDS, length).tolist(), rng.permutation(_WORDS)[:4].tolist()


_PRESENCE_MISTAKES = """
counts: You count each word. Presence is 1 however often the word occurs.
    return [tokens.count(name) for name in names]
one_for_each_token: You give an entry for each token. Give one for each name, so that a position
means the same in every text.
    return [token in names for token in tokens]
substring: You look inside words, and find “fun” in “funny”. Compare whole tokens.
    tokens = " ".join(tokens)
reordered: You sort the names. Keep their order: the weights are in that order too.
    names = sorted(names)
names_returned: You return the words themselves. A feature vector holds numbers.
    return [name for name in names if name in tokens]
"""

presence_exercise = Code(
    title="A bag of words by hand",
    section="A bag of words",
    task="Write `presence(tokens, names)`, which returns a list with an entry for each name: "
    "1 if it is among the tokens, and 0 if not.",
    hints=["The result is as long as names, so loop over names.", "Try: name in tokens."],
    solution=presence,
    cases=_texts_and_names,
    mistakes=mistakes_in(presence, _PRESENCE_MISTAKES),
)

Sentences = list[list[str]]


def frequent_pairs(sentences: Sentences) -> dict[tuple[str, str], int]:
    counts: dict[tuple[str, str], int] = {}
    for tokens in sentences:  # a pair never spans two sentences
        pairs = [(tokens[i], tokens[i + 1]) for i in range(len(tokens) - 1)]
        for pair in pairs:
            counts[pair] = counts.get(pair, 0) + 1
    return {pair: count for pair, count in counts.items() if count > 2}


def _corpora(rng: np.random.Generator) -> Iterator[Case]:
    yield ([["not", "dull"], ["not", "dull"], ["not", "dull"]],)
    yield ([["not", "dull"], ["not", "dull"]],)
    yield ([["so", "so", "so", "so"], ["so"], []],)
    for m in (4, 8, 15):
        yield ([rng.choice(_WORDS[:3], rng.integers(2, 9)).tolist() for _ in range(m)],)


_PAIR_MISTAKES = """
off_by_one: “More than twice” is 3 or more.
    return {pair: count for pair, count in counts.items() if count >= 2}
off_by_one: Three times is enough to keep a pair.
    return {pair: count for pair, count in counts.items() if count > 3}
no_cut_off: You keep every pair. Drop the rare.
    return counts
across_sentences: You pair one sentence's last word with the next one's first.
    sentences = [sum(sentences, [])]
once_a_sentence: You count a pair once in each sentence. Count every time that it occurs.
    pairs = set(pairs)
last_pair_lost: You stop one short, and miss each sentence's last pair.
    pairs = pairs[:-1]
no_overlap: You step two words at a time. Pairs overlap: a b c has (a, b) and (b, c).
    pairs = pairs[::2]
not_adjacent: You pair every word with every later one. Keep only neighbours.
    pairs = [(word, later) for i, word in enumerate(tokens) for later in tokens[i + 1 :]]
joined_keys: The counts are right. Make each key a tuple of two words, not one string.
    pairs = [" ".join(pair) for pair in pairs]
"""

frequent_pairs_exercise = Code(
    title="Bigrams with a cut-off",
    section="Templates and features",
    task="Write `frequent_pairs(sentences)`, which counts the bigrams seen more than twice. "
    'Each sentence is a list of tokens. Return a dict such as `{("not", "only"): 3}`.',
    hints=["`zip(tokens, tokens[1:])` gives a sentence's pairs.", "Count first; cut off last."],
    solution=frequent_pairs,
    cases=_corpora,
    mistakes=mistakes_in(frequent_pairs, _PAIR_MISTAKES),
)


def prefixes(text: str) -> list[str]:
    tokens = l6.tokenize(text)
    # The hyphen keeps the prefix "touch-" apart from the word "touch".
    return [token[:5] + "-" for token in tokens if len(token) >= 5]


def _texts(rng: np.random.Generator) -> Iterator[Case]:
    yield ("touching",)
    yield ("a dull story",)
    yield ("Charming, not dull.",)
    yield ("",)
    for length in (3, 8):
        yield (" ".join(rng.permutation([*_WORDS, "bored", "beautiful", "clumsy"])[:length]),)


_PREFIX_MISTAKES = """
no_marker: Put a hyphen after each prefix. Without it, “touch” the prefix and “touch” the word
would share one weight.
    return [token[:5] for token in tokens if len(token) >= 5]
off_by_one: A token of exactly five characters has a prefix too.
    return [token[:5] + "-" for token in tokens if len(token) > 5]
off_by_one: You keep four characters. A slice stops before its end, so five are `token[:5]`.
    return [token[:4] + "-" for token in tokens if len(token) >= 5]
short_tokens_kept: Leave out the tokens of fewer than five characters.
    return [token[:5] + "-" for token in tokens]
not_tokenised: Splitting at spaces leaves capitals and punctuation. Use `l6.tokenize(text)`.
    tokens = text.split()
    tokens = text.lower().split()
letters_for_tokens: A loop over a string gives its letters. Loop over `l6.tokenize(text)`.
    tokens = text
"""

prefixes_exercise = Code(
    title="A template of your own",
    section="A template of your own",
    task="Write `prefixes(text)`. For each token of five characters or more, in order, it "
    'gives the first five and a hyphen: “So touching!” gives `["touch-"]`.',
    hints=["`l6.tokenize(text)` gives the tokens.", "`token[:5]` is a token's first five."],
    solution=prefixes,
    cases=_texts,
    mistakes=mistakes_in(prefixes, _PREFIX_MISTAKES),
)
