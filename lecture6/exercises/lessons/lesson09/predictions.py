"""Lesson 9's predictions and multiple-choice questions."""

from lecture6.authoring import Option, Prediction

network_context_guess = Prediction(
    title="A network with more context",
    explorer="scoreboard",
    section="Does it beat counting?",
    task="A network with a hidden layer learns from the same text as the count models. What "
    "happens to its test perplexity as the context grows from two words to five?",
    options=Option.listed("""
    right: It gets better.
        A context may be new, but the words in it are familiar.

    network_backs_off: It stays the same.
        Kneser-Ney drops words until it finds a context that it knows. A network uses them all.

    network_as_table: It gets worse.
        A network does not look up the whole context, so a new one does it no harm.
    """),
    explanation="A table needs to have seen the whole context. A network has weights for "
    "each word, and can use them in any combination.",
)

embeddings_gain_guess = Prediction(
    title="Embeddings against one-hot input",
    explorer="scoreboard",
    section="What do embeddings buy?",
    task="Embeddings make the network smaller. On this text, with five words of context, what do "
    "they do to its perplexity?",
    options=Option.listed("""
    embeddings_do_it_all: They make it much lower.
        The one-hot network can express everything that the other can, and here it has enough text
        to learn from.

    right: They change it little.
        The perplexity is slightly higher with embeddings.

    smaller_is_worse: They make it much higher.
        A short row holds nearly all that the network needs to know about a word.
    """),
    explanation="One-hot input needs a long row for each word in each position. Embeddings do "
    "nearly as well with one short row.",
)

unseen_context_guess = Prediction(
    title="After “the next thirty”",
    explorer="next_word_flow",
    section="Inside the network",
    guess=False,
    task="The training text never has “next thirty”. What does the network expect after "
    "“for the next thirty”?",
    options=Option.listed("""
    network_as_table: No word more than any other.
        Plain counts have no evidence. The network's weights serve every context.

    right: “years”, above all.
        “thirty” is used like other numbers, so it has come to have a similar effect.

    network_backs_off: “million” or a hyphen, which most often followed “thirty”.
        That is what Kneser-Ney backs off to. The network still uses all three words.
    """),
    explanation="A table generalises by dropping words from the context. A network keeps "
    "them all, and generalises from contexts that are made of similar words.",
)

one_more_word_guess = Prediction(
    title="One more word of context",
    explorer="parameter_calculator",
    section="How large is it?",
    guess=False,
    task="With |V| = 10,000 and 300 hidden units, we go from 3 context words to 4. A full "
    "count table becomes 10,000 times as large. And the one-hot network?",
    options=Option.listed("""
    exponential: 10,000 times as large, too.
        A table has a row for each combination of words. $W^{[1]}$ has one for each word in each
        position.

    no_k: The same size.
        The new position needs weights of its own: another block of $W^{[1]}$.

    right: A quarter larger.
        $W^{[1]}$ gains one block: 3 million on top of 12 million.
    """),
    explanation="A network grows linearly in $k$ and in $|V|$, and a table exponentially in "
    "$k$. A real table stores only the cells that it saw, but the empty ones are where "
    "counting fails.",
)

no_hidden_layer_guess = Prediction(
    title="Spelling with no hidden layer",
    explorer="spelling_race",
    section="Is the hidden layer needed?",
    task="We take the hidden layer out, so that the four letters' embeddings feed the softmax "
    "directly. After the same training, what does the model write?",
    options=Option.listed("""
    embeddings_do_it_all: Real words, about as often as before.
        An embedding describes one letter. It cannot describe a combination of letters.

    right: Made-up words that look like English.
        It learns which letters tend to follow which, but little about whole words.

    context_ignored: Random letters, each as common as in English.
        That is a unigram model. Softmax regression does use the context.
    """),
    explanation="With no hidden layer, each logit is a sum of four contributions, one from "
    "each letter, whatever the others are. A hidden unit can respond to several letters "
    "together, as lesson 7's did for XOR.",
)

long_context_guess = Prediction(
    title="Twelve words of context",
    explorer="embedding_race",
    section="One-hot or embeddings?",
    task="Two networks read 12 words of context. One has one-hot input and about 420,000 "
    "parameters; the other has embeddings and about 60,000. Both train on 40,000 tokens for "
    "several epochs, with no early stopping. Which ends with the lower dev perplexity?",
    options=Option.listed("""
    bigger_is_better: One-hot: it can express anything that the other can, and more.
        It can, and so it can also memorise the training text. Dev text is new.

    same_model: Neither: they end level.
        They are close for two epochs. Then they part.

    right: Embeddings: the smaller network.
        The one-hot network overfits. Even at its best, it is a little behind.
    """),
    explanation="The one-hot network learns each word 12 times over, once in each position, "
    "from few examples each time. A row of E learns from all 12 positions at once.",
)
