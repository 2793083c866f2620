"""Lesson 8's functions to write, and the mistakes made in them."""

from collections.abc import Iterator

import numpy as np

from lecture6._support.inputs import Array
from lecture6.authoring import Case, Code, Mistake, both, mistakes_in
from lecture6.exercises.outcomes import Trial, attempt, same, show

Windows = list[tuple[tuple[str, ...], str]]


def ngram_windows(tokens: list[str], k: int) -> Windows:
    start = ["<s>"] * k  # so that even the first word has k tokens before it
    end = ["</s>"]
    padded = start + tokens + end
    places = range(k, len(padded))
    windows = []
    for i in places:
        context = tuple(padded[i - k : i])
        word = padded[i]
        windows.append((context, word))
    return windows


def _sentences(rng: np.random.Generator) -> Iterator[Case]:
    yield ["we", "can"], 1
    yield ["we", "can"], 2
    yield ["yes"], 3
    yield ["we", "can", "and", "we", "can", "win"], 2
    yield [], 2
    for length, k in (5, 3), (9, 4), (12, 1):
        yield rng.choice(["we", "the", "people", "can", "win"], length).tolist(), k


_STARTS = "The first word needs a whole context, so it takes k."
_SHAPE = "Each window is a pair: (tuple of k context words, next word)."
_END_MISTAKE = """
no_end_symbol: The last window, which predicts </s>, is missing. Add one </s>, and let the loop
reach it.
    end = []
"""
# These are also recognised when </s> is missing as well.
_START_MISTAKES = f"""
too_few_starts: The first window is missing. Pad with k start symbols, not k − 1, and begin at
place k.
    start = ["<s>"] * (k - 1)
too_few_starts: You pad with one start symbol. {_STARTS}
    start = ["<s>"]
"""
_OTHER_MISTAKES = f"""
too_few_starts: You pad with no start symbol. {_STARTS}
    start = []
too_few_starts: You pad with two, whatever k is. {_STARTS}
    start = ["<s>", "<s>"]
too_few_starts: Your first contexts are short. Pad with k × <s>.
    start = []; places = range(len(padded)); context = padded[:i][-k:]
too_few_starts: One <s> leaves the first contexts short. Use k.
    start = ["<s>"]; places = range(1, len(padded)); context = padded[:i][-k:]
too_few_starts: Write ["<s>"] * k: ["<s>" * k] is one long token.
    start = ["<s>" * k]
no_padding: There is no padding. Put k start symbols before the tokens, and one </s> after them.
    padded = tokens
too_many_starts: Your first window predicts <s>, which is never a next word. Use k of them,
not k + 1.
    start = ["<s>"] * (k + 1)
too_many_ends: You pad with k end symbols. One is enough: after </s>, nothing is predicted.
    end = ["</s>"] * k
next_in_context: The next word is inside its own context. The context ends just before it:
[i - k : i].
    context = padded[i - k + 1 : i + 1]
    context = padded[i - k : i + 1]
    word = context[-1]
    word = context[-1]; places = range(k, len(padded) + 1)
context_size: Your contexts hold k − 1 words. k is the size of the context itself: n = k + 1.
    context = context[1:]
context_size: Your contexts hold k + 1 words. They should hold k.
    k += 1
k_ignored: Your contexts have length 1, whatever k is.
    k = 1
k_ignored: Your contexts have length 2, whatever k is.
    k = 2
k_ignored: Your contexts have length 3, whatever k is.
    k = 3
whole_history: Each context holds everything so far. Keep only the last k tokens.
    context = padded[:i]
loop_start: Your loop starts at 0, so it predicts <s> too. The first word stands at place k.
    places = range(len(padded))
loop_end: Your loop stops k windows early. There is one for every token, and one for </s>.
    places = range(k, len(padded) - k)
word_skipped: A word is skipped between each context and its next word. A slice leaves out its
end, so the word after [i - k : i] is [i].
    word = padded[i + 1]; places = range(k, len(padded) - 1)
context_reversed: Each context runs backwards. Keep its words in the order of the sentence.
    context = context[::-1]
no_overlap: Windows overlap: move on by one token.
    places = range(k, len(padded), k)
no_overlap: Move on by one token, not k + 1.
    places = range(k, len(padded), k + 1)
early_return: You stop after one window. Is return inside the loop?
    return windows[:1]
repeats_lost: A window that occurs twice must be listed twice, or its count will be wrong.
    return list(dict.fromkeys(windows))
repeats_lost: A dictionary keeps one next word for each context, and loses the rest. Use a list.
    return list(dict(windows).items())
first_occurrence: index() finds the first copy of a repeated word. Loop over the places instead.
    places = [padded.index(token) for token in tokens + end]
swapped: The next word comes first. {_SHAPE}
    return [(word, context) for context, word in windows]
shape: You return whole n-grams. {_SHAPE}
    return [(*context, word) for context, word in windows]
shape: You return only contexts. {_SHAPE}
    return [context for context, word in windows]
shape: Your context is one string. {_SHAPE}
    context = " ".join(context)
shape: Your next word is in a list. {_SHAPE}
    word = [word]
shape: You return two lists. {_SHAPE}
    return list(zip(*windows))
shape: You return a dictionary, not a list. {_SHAPE}
    return dict(windows)
"""
(_NO_END,) = mistakes_in(ngram_windows, _END_MISTAKE)
_TOO_FEW = mistakes_in(ngram_windows, _START_MISTAKES)

# Mistakes that can be made in any exercise, in words that suit this one.
_REWORDED = [
    Mistake(
        "past_the_end",
        "An index runs past the end of the list. With i in range(k, len(padded)), the next word "
        "is padded[i], and its context is padded[i - k : i].",
    ),
    Mistake(
        "string_for_list",
        'A string cannot be added to a list. Put each symbol in a list: ["<s>"] * k, and ["</s>"].',
    ),
    Mistake(
        "changed_input",
        "The windows are right, but you pad the caller's own list. append, insert and += change "
        "it; + makes a new one.",
    ),
]
_SYMBOLS = Mistake(
    "wrong_symbols", "The windows are right, but the symbols are <s> at the start, </s> at the end."
)


def _nearly_right(trial: Trial) -> Mistake | None:
    """Windows that are right but for the type of a context, or the spelling of the symbols."""
    results = [outcome.value for outcome in trial.outcomes]
    if not trial.failed:
        context, _ = results[0][0]
        if isinstance(context, tuple):
            return None
        return Mistake(
            "list_for_tuple",
            "The windows are right, but each context must be a tuple, so that it can be a key in a "
            f"table of counts. Wrap it in tuple(…).\nYour first context is {show(context)}.",
        )
    respelt = attempt(lambda: _respelt(trial.wanted, results[0]), ()).value
    return _SYMBOLS if same(results, respelt) else None


def _respelt(results: list[Windows], theirs: Windows) -> list[Windows]:
    """The right results, with the start and end symbols of the student's first result."""
    start, end = theirs[0][0][0], theirs[-1][1]
    if {start, end} & {"we", "can"}:
        return []
    swap = {"<s>": start, "</s>": end}
    return [
        [(tuple(swap.get(t, t) for t in context), swap.get(w, w)) for context, w in windows]
        for windows in results
    ]


ngram_windows_exercise = Code(
    title="Cut a sentence into windows",
    explorer="sentence_surprise",
    section="Windows",
    task="Write a function of `tokens` and `k`. It returns a list of (tuple of k context "
    "words, next word): one for each token and one for `</s>`, padded at the start with `<s>`.",
    hints=[
        'Pad first: ["<s>"] * k + tokens + ["</s>"].',
        "The first word is now at place k. For each place i from there to the end, the next "
        "word is padded[i] and the context is the k tokens before it.",
    ],
    solution=ngram_windows,
    cases=_sentences,
    mistakes=[
        _NO_END,
        *_TOO_FEW,
        *(both(m, _NO_END) for m in _TOO_FEW),
        *mistakes_in(ngram_windows, _OTHER_MISTAKES),
        *_REWORDED,
    ],
    diagnose=_nearly_right,
)


def perplexity(probabilities: Array) -> float:
    p = np.asarray(probabilities)
    surprisal = -np.log(p)  # one for each token
    # Adding logarithms is safe, where multiplying thousands of probabilities would round to 0.
    cross_entropy = np.mean(surprisal)
    return np.exp(cross_entropy)


def _probabilities(rng: np.random.Generator) -> Iterator[Case]:
    for p in [0.5, 0.25, 0.125], [0.1, 0.1], [1.0, 1.0], [0.2, 1.0, 0.05, 0.2]:
        yield (np.array(p),)
    for m in 5, 9, 20, 3000:
        yield (rng.uniform(0.01, 0.6, m).round(3),)


_BASES = "The logarithm and the power have different bases, so one does not undo the other:"
_UPSIDE_DOWN = "You have 1 / perplexity: the minus sign is missing. Surprisal is −log P."
_COUNT = "There is one probability for each token, </s> included: divide by m."
_PERPLEXITY_MISTAKES = f"""
log_base: {_BASES} ln, then 2ˣ. Pair np.log with np.exp.
    return 2**cross_entropy
log_base: {_BASES} ln, then 10ˣ. Pair np.log with np.exp.
    return 10**cross_entropy
log_base: {_BASES} log₂, then eˣ. Pair np.log with np.exp.
    surprisal = -np.log2(p)
log_base: {_BASES} log₂, then 10ˣ. Pair np.log with np.exp.
    surprisal = -np.log2(p); return 10**cross_entropy
log_base: {_BASES} log₁₀, then eˣ. Pair np.log with np.exp.
    surprisal = -np.log10(p)
log_base: {_BASES} log₁₀, then 2ˣ. Pair np.log with np.exp.
    surprisal = -np.log10(p); return 2**cross_entropy
averaged_probabilities: You average the probabilities, which hides the very unlikely tokens.
Take each logarithm first, and average those.
    return 1 / p.mean()
averaged_probabilities: You return the mean probability. Average the surprisals, −log P, and then
take exp.
    return p.mean()
averaged_probabilities: You add the probabilities, where the chain rule multiplies them. Add their
logarithms.
    return p.sum() ** (-1 / len(p))
averaged_inverses: You average 1 / P, so exp comes too early. Take the mean of −log P first,
then exp.
    return np.mean(1 / p)
no_root: You have 1 / P(the whole text), which grows with its length. Perplexity is per token:
take the mean of the surprisals, not their sum (that is, the mth root).
    return 1 / p.prod()
no_root: You return the probability of the whole text. Perplexity is that to the power −1 / m.
    return p.prod()
divided_outside: You divide by the number of tokens after exp. Divide inside it:
exp(total surprisal / m).
    return np.exp(surprisal.sum()) / len(p)
wrong_root: You take the square root; take the mth.
    return p.prod() ** -0.5
wrong_root: Your power is −m; it should be −1 / m.
    return p.prod() ** -len(p)
cross_entropy_returned: You return the cross-entropy, the mean surprisal. Perplexity is exp of
that, in nats.
    return cross_entropy
cross_entropy_returned: You return the cross-entropy, the mean surprisal in bits. Perplexity is exp
of that, in nats.
    surprisal = -np.log2(p); return cross_entropy
cross_entropy_returned: You return the total surprisal. Divide it by the number of tokens, and then
take exp.
    return surprisal.sum()
sign: {_UPSIDE_DOWN}
    surprisal = np.log(p)
sign: {_UPSIDE_DOWN} Add logarithms, too: a long product rounds to 0.
    return p.prod() ** (1 / len(p))
sign: The minus sign belongs inside exp: exp(−mean of log P).
    return -np.exp(np.log(p).mean())
no_log: The logarithm is missing: average −log P, not the probabilities themselves.
    surprisal = -p
no_log: The logarithm and its minus sign are missing: average −log P, and then take exp.
    surprisal = p
entropy: You weight each surprisal by its probability, as in the entropy of one distribution. These
are probabilities of different tokens, and each counts once: take the plain mean of −log P.
    cross_entropy = np.sum(p * surprisal)
    cross_entropy = np.mean(p * surprisal)
token_count: You divide by m − 1. {_COUNT}
    cross_entropy = surprisal.sum() / (len(p) - 1)
token_count: You divide by m + 1. {_COUNT}
    cross_entropy = surprisal.sum() / (len(p) + 1)
normalised: You rescale the probabilities to sum to 1. Each comes from a different distribution,
so use them as they are.
    p = p / p.sum()
not_averaged: You return a value for each token. Take the mean before exp.
    return np.exp(surprisal)
one_token_only: Only the last token counts. In a loop, add to the total with +=; do not replace it.
    cross_entropy = surprisal[-1] / len(p)
one_token_only: Only the first token counts. Is your return inside the loop?
    cross_entropy = surprisal[0] / len(p)
overflow: The formula is right, but a product of thousands of probabilities underflows to 0. Add
their logarithms instead.
    return p.prod() ** (-1 / len(p))
"""

perplexity_exercise = Code(
    title="Compute perplexity",
    explorer="sentence_surprise",
    section="Perplexity",
    task="Write a function that takes an array of each token's probability, and returns the "
    "perplexity. It must work for thousands of tokens.",
    hints=[
        "A token's surprisal is −log P. Cross-entropy is the mean surprisal.",
        "Perplexity is exp(cross-entropy): np.log, np.mean and np.exp, in that order.",
    ],
    solution=perplexity,
    cases=_probabilities,
    mistakes=mistakes_in(perplexity, _PERPLEXITY_MISTAKES),
)
