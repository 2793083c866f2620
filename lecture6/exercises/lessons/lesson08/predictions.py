"""Lesson 8's predictions and multiple-choice questions."""

from lecture6.authoring import Option, Prediction

more_context_guess = Prediction(
    title="Five words of context",
    explorer="scoreboard",
    section="The scoreboard",
    task="With no context, add-α has a perplexity of 230. With one word of context, it has "
    "82. What will it have with five words?",
    options=Option.listed("""
    more_is_better: Far below 82.
        More words do hold more information, but a table can use only the contexts that it has seen.

    extra_words_ignored: Still about 82.
        Add-α cannot ignore the extra words. One new word makes the whole context new.

    right: Far above 230.
        Most contexts of five words are new.
    """),
    explanation="After a new context, every count is 0, so add-α finds all words equally likely.",
)

one_gap_guess = Prediction(
    title="One missing trigram",
    explorer="sentence_surprise",
    section="One sentence, word by word",
    guess=False,
    task="The addresses hold every trigram of “The state of our economy is strong.” but one. "
    "What probability does plain counting give the sentence?",
    options=Option.listed("""
    averaged_probabilities: A little less than if it had seen them all.
        That would be so if probabilities were averaged. The chain rule multiplies them.

    gap_skipped: The product over the other trigrams.
        No token can be skipped: a model could then score well by knowing nothing.

    right: Exactly 0.
        A count of 0 gives a factor of 0, whatever the others are.
    """),
    explanation="No president in the training text said “economy is strong”, so MLE calls an "
    "ordinary sentence impossible. Every bigram of it was seen, so n = 2 accepts it.",
)

five_gram_guess = Prediction(
    title="5-grams in new text",
    explorer="longer_contexts",
    section="Longer contexts",
    guess=False,
    task="We count the 5-grams in 300,000 tokens of addresses. Of the 5-grams in other "
    "addresses, how many have we never seen?",
    options=Option.listed("""
    words_for_ngrams: About 1 in 25.
        That is about the share of unknown words. Runs of words are far more varied.

    right: More than 4 in 5.
        Most runs of five words are new, even in speeches.

    sparsity_underrated: About half.
        Trigrams are already there. Each further word makes a match rarer still.
    """),
    explanation="There are about $|V|^n$ possible n-grams, but each training token gives only "
    "one. So as n grows, nearly every count is 0. This is called sparsity.",
)

small_vocabulary_guess = Prediction(
    title="A vocabulary of 100",
    explorer="shrinking_vocabulary",
    section="The size of the vocabulary",
    task="We keep only the 100 commonest tokens, and call the rest `<unk>`. What happens to "
    "the perplexity of held-out text?",
    options=Option.listed("""
    right: It falls, since there is less to predict.
        `<unk>` is now very common, and so easy to predict. The model is no better.

    vocabularies_compared: It rises, since the model knows less.
        It does know less, but it is also asked less: `<unk>` counts as a right answer.

    same_text: It hardly moves, since the text is the same.
        The model is scored on the text after replacement, and that has changed greatly.
    """),
    explanation="Perplexities can be compared only with the same vocabulary, on the same "
    "tokens. Always state $|V|$ and the share of unknown tokens.",
)
