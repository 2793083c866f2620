"""Lesson 9's numbers to work out."""

from lecture6.authoring import Mistake, Number

embedding_parameters = Number(
    title="Count parameters with embeddings",
    explorer="parameter_calculator",
    section="How large is it?",
    task="A model has k = 2, |V| = 1,000, embeddings of size d = 10, and h = 50 hidden units. "
    "How many parameters has it, biases included? Give the exact number.",
    hints=[
        "There are five arrays: E, $W^{[1]}$, $b^{[1]}$, $W^{[2]}$ and $b^{[2]}$.",
        "E is (|V|, d), and is shared by both positions. x now has length k × d.",
    ],
    value=62_050,
    working="E: 1,000 × 10. $W^{[1]}$: 20 × 50. $b^{[1]}$: 50. $W^{[2]}$: 50 × 1,000. "
    "$b^{[2]}$: 1,000.\n"
    "10,000 + 1,000 + 50 + 50,000 + 1,000 = 62,050",
    mistakes=[
        Mistake(
            "no_biases",
            "The biases are missing: one for each hidden unit, and one for each word's score.",
            61_000,
        ),
        Mistake("no_table", "E is learned too, so its entries are parameters.", 52_050),
        Mistake("table_per_position", "All positions share one E: count it once.", 72_050),
        Mistake("no_k", "x joins k embeddings, so $W^{[1]}$ has k × d rows.", 61_550),
        Mistake("one_hot", "That is the one-hot model. Here $W^{[1]}$ has k × d rows.", 151_050),
    ],
)

embedding_gradient = Number(
    title="The gradient of an embedding",
    section="The backward pass",
    task="A model has k = 3 and d = 2. For the context “day by day”, back-propagation gives "
    r"$\partial L / \partial \mathbf{x} = [0.4, -0.2, 0.1, 0.5, 0.2, 0.8]$. The row E[day] is "
    r"[1, 2]. What is it after one step of gradient descent with $\eta = 0.5$? Give both "
    "numbers, exactly.",
    hints=[
        "x is E[day], E[by] and E[day], end to end. Which entries of x came from E[day]?",
        "A parameter that is used twice affects the loss twice: its gradients add.",
    ],
    value=[0.7, 1.7],
    working="E[day] is entries 1 and 2 of x, and also entries 5 and 6.\n"
    "Its gradient is [0.4, −0.2] + [0.2, 0.8] = [0.6, 0.6].\n"
    "[1, 2] − 0.5 × [0.6, 0.6] = [0.7, 1.7]",
    mistakes=[
        Mistake("first_use_only", "“day” is the third word too. Add that part.", [0.8, 2.1]),
        Mistake("last_use_only", "“day” is the first word too. Add that part.", [0.9, 1.6]),
        Mistake("averaged", "The gradients of a row's uses add; you average.", [0.85, 1.85]),
        Mistake("every_position", "The middle two entries belong to E[by].", [0.65, 1.45]),
        Mistake("uphill", "Descent subtracts the gradient.", [1.3, 2.3]),
        Mistake("no_rate", "Multiply the gradient by the learning rate.", [0.4, 1.4]),
        Mistake("gradient_returned", "That is the gradient. Now take the step.", [0.6, 0.6]),
    ],
)

tagger_parameters = Number(
    title="The same network as a tagger",
    section="How large is it?",
    task="The same design can tag parts of speech. It reads a word and two words on each side "
    "of it, and chooses one of 17 tags. Let |V| = 2,000, d = 20 and h = 50. How many "
    "parameters has it, biases included? Give the exact number.",
    hints=[
        "How many embeddings are joined in x? The word to be tagged is an input here.",
        "Which layer had |V| units only because the classes were words?",
    ],
    value=45_917,
    working="E: 2,000 × 20. $W^{[1]}$: (5 × 20) × 50. $b^{[1]}$: 50. "
    "$W^{[2]}$: 50 × 17. $b^{[2]}$: 17.\n"
    "40,000 + 5,000 + 50 + 850 + 17 = 45,917",
    mistakes=[
        Mistake("output_size", "The classes are the 17 tags, not the words.", 147_050),
        Mistake("context_size", "The word itself is read too: x joins five rows.", 44_917),
        Mistake("context_size", "There are two words on each side: five in all.", 43_917),
        Mistake("no_k", "x joins five embeddings, so $W^{[1]}$ has 5 × d rows.", 41_917),
        Mistake("no_biases", "Each hidden unit has a bias, and so has each tag.", 45_850),
        Mistake("no_table", "E is learned too, so its entries are parameters.", 5917),
        Mistake("table_per_position", "All positions share one E: count it once.", 205_917),
        Mistake("one_hot", "That is the one-hot model. Here $W^{[1]}$ has 5 × d rows.", 500_917),
    ],
)
