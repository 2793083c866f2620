"""Lesson 2's numbers to work out."""

from lecture6.authoring import Mistake, Number

count_features = Number(
    title="Counting features",
    section="Templates and features",
    task="How many different unigram and bigram features, in all, are in "
    "“not bad not bad at all”? Give a whole number.",
    hints=[
        "List the different words first.",
        "Six tokens have five adjacent pairs. Any twice?",
    ],
    value=8,
    working="Four unigrams: not, bad, at, all.\nFour bigrams: not bad, bad not, bad at, at all.",
    mistakes=[
        Mistake("repeats_counted", "A feature that occurs twice is still one feature.", 11),
        Mistake("repeats_counted", "“not bad” occurs twice, but is one feature.", 9),
        Mistake("templates_counted", "There are two templates. Count what they find.", 2),
        Mistake("one_template", "That is one template's share. Add the other's.", 4),
        Mistake("order_ignored", "“not bad” and “bad not” are different bigrams.", 7),
    ],
)

bayes_rule = Number(
    title="Bayes' rule by hand",
    section="Naive Bayes",
    task="A quarter of reviews are positive. “Warm” is in 6% of those, and in 1% of the "
    "negative ones. (These are shares of reviews, as in Bernoulli Naive Bayes.) What is the "
    "probability that a review with “warm” is positive? Give two decimal places.",
    hints=["Find P(warm, y) = P(y) P(warm | y) for each label.", "Divide one by their sum."],
    value=2 / 3,
    tolerance=0.007,
    working="P(warm, positive) = 0.25 × 0.06 = 0.015.\n"
    "P(warm, negative) = 0.75 × 0.01 = 0.0075.\n"
    "P(positive | warm) = 0.015 / (0.015 + 0.0075) = 0.667.",
    mistakes=[
        Mistake("no_prior", "You leave out P(y). Negative reviews are commoner here.", 6 / 7),
        Mistake("joint", "That is the joint, P(warm, positive). Divide by P(warm).", 0.015),
        Mistake("reversed", "That is P(warm | positive). The question is the reverse.", 0.06),
        Mistake("other_class", "That is P(negative | warm).", 1 / 3),
        Mistake("odds", "Those are the odds. Divide by the sum of both joints.", 2),
    ],
)

three_copies = Number(
    title="The same evidence three times",
    section="Correlated features",
    explorer="copied_feature",
    task="Two labels have equal priors. From one feature, Naive Bayes gives label 1 a "
    "probability of 0.75. Work out what it gives when it has three identical copies of that "
    "feature in all. Give two decimal places.",
    hints=[
        "With equal priors, the odds are P(feature | Y=1) / P(feature | Y=0). What are they?",
        "Each copy multiplies the odds by that same ratio.",
    ],
    value=27 / 28,
    working="A probability of 0.75 is odds of 3, so P(feature | Y=1) / P(feature | Y=0) = 3.\n"
    "Three copies give odds of 3 × 3 × 3 = 27, and 27 / (1 + 27) = 0.964.",
    mistakes=[
        Mistake("weight_shared", "Naive Bayes counts every copy as new evidence.", 0.75),
        Mistake("not_normalised", "Divide 0.75³ by the sum for both labels.", 0.75**3),
        Mistake("odds_added", "Each copy multiplies the odds. It does not add to them.", 0.9),
        Mistake("odds", "Those are the odds. The probability is odds / (1 + odds).", 27),
        Mistake("off_by_one", "That is for four copies. There are three in all.", 81 / 82),
    ],
)
