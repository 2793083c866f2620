"""Lesson 8's numbers to work out."""

from lecture6.authoring import Mistake, Number

add_one_probability = Number(
    title="Laplace smoothing by hand",
    explorer="sentence_surprise",
    section="Smoothing",
    task="A bigram model has 20 outcomes. In training, “we” was a context 10 times, and “can” "
    "followed it 3 times. What is P(can | we) with Laplace (add-one) smoothing? Give a "
    "fraction, or three decimal places.",
    hints=[
        "Every outcome gets one extra count after “we”, whether it was seen there or not.",
        "So the numerator grows by 1. By how much does the total grow?",
    ],
    value=4 / 30,
    tolerance=0.0006,
    working="(3 + 1) / (10 + 1 × 20) = 4 / 30 ≈ 0.133",
    mistakes=[
        Mistake("unsmoothed", "That is the plain count ratio, with nothing added.", 3 / 10),
        Mistake("total_unchanged", "The total must grow too, or the sum passes 1.", 4 / 10),
        Mistake("total_plus_one", "All 20 outcomes gain a count, so add 20 below.", 4 / 11),
        Mistake("count_unchanged", "“can” gains a count too: add 1 on top.", 3 / 30),
        Mistake("context_forgotten", "The 10 real counts belong in the total too.", 4 / 20),
        Mistake("one_outcome_short", "You add 19 below. All 20 outcomes gain a count.", 4 / 29),
        Mistake("one_outcome_over", "You add 21 below. The 20 are all the outcomes.", 4 / 31),
    ],
)

kneser_ney_probability = Number(
    title="Kneser-Ney by hand",
    explorer="sentence_surprise",
    section="Kneser-Ney smoothing",
    task="After “we” came “can” 5 times, “will” 3 times and “must” 2 times. The whole text "
    "has 200 bigram tokens, of 50 different types. “can” occurs 12 times, after 8 different "
    "words. With $D = 0.75$, what is the interpolated Kneser-Ney probability P(can | we)? "
    "Do not smooth the continuation probability. Give three decimal places.",
    hints=[
        "You need three things: the discounted count over the context's total, the weight "
        "λ(we), and the continuation probability of “can”.",
        "λ(we) is what the discount took from all the different words after “we”, over the "
        "total. The continuation probability counts types, not tokens.",
    ],
    value=0.461,
    tolerance=0.0006,
    working="Discounted: (5 − 0.75) / 10 = 0.425\n"
    "λ(we) = 0.75 × 3 / 10 = 0.225\n"
    "Continuation probability: 8 / 50 = 0.16\n"
    "0.425 + 0.225 × 0.16 = 0.461",
    mistakes=[
        Mistake("unsmoothed", "That is the plain count ratio, with no discount.", 0.5),
        Mistake(
            "no_interpolation",
            "That is the discounted term alone. Interpolation adds λ × the continuation "
            "probability, for seen bigrams too.",
            0.425,
        ),
        Mistake(
            "shorter_only",
            "That is the second term alone, which is all that an unseen bigram gets. "
            "“we can” was seen, so add its discounted count over the total.",
            0.225 * 0.16,
        ),
        Mistake(
            "not_discounted",
            "Take D from the count of “we can” too, or the probabilities sum to more than 1.",
            0.5 + 0.225 * 0.16,
        ),
        Mistake(
            "tokens_for_types",
            "You use the unigram probability, 12 / 200: that is absolute discounting. "
            "Kneser-Ney counts the different words before “can”, out of all bigram types.",
            0.425 + 0.225 * 12 / 200,
        ),
        Mistake(
            "continuation_total",
            "Divide the 8 types that end in “can” by all bigram types, not by the tokens.",
            0.425 + 0.225 * 8 / 200,
        ),
        Mistake(
            "continuation_total",
            "Divide the 8 types that end in “can” by all bigram types, not by its own count.",
            0.425 + 0.225 * 8 / 12,
        ),
        Mistake(
            "tokens_for_types",
            "Count the different words before “can”, not the times that it occurs.",
            0.425 + 0.225 * 12 / 50,
        ),
        Mistake(
            "discounted_once",
            "D was taken from each of the 3 different words after “we”, so λ has 3 D on top.",
            0.425 + 0.075 * 0.16,
        ),
        Mistake(
            "discount_as_weight",
            "The weight is not D itself. It is what was taken, D × 3, over the total of 10.",
            0.425 + 0.75 * 0.16,
        ),
        Mistake("no_weight", "Multiply the continuation probability by λ(we).", 0.425 + 0.16),
    ],
)

language_identification = Number(
    title="Which language is it?",
    section="One word at a time",
    task="Language models can classify. Two bigram models over letters read the word “die” "
    "and its end symbol. The English model gives those four tokens 0.05, 0.1, 0.04 and 0.3. "
    "The German model gives them 0.1, 0.2, 0.2 and 0.3. Of all our texts, 80% are English "
    "and 20% are German. What is P(German | “die”)? Give three decimal places.",
    hints=[
        "The chain rule gives P(“die” | language) for each model.",
        "Then use Bayes' rule, as Naive Bayes does: multiply by the prior, and normalise.",
    ],
    value=5 / 6,
    tolerance=0.0006,
    working="English: 0.8 × (0.05 × 0.1 × 0.04 × 0.3) = 0.000048\n"
    "German: 0.2 × (0.1 × 0.2 × 0.2 × 0.3) = 0.00024\n"
    "0.00024 / (0.00024 + 0.000048) ≈ 0.833\n"
    "Naive Bayes is this classifier with a unigram model for each class.",
    mistakes=[
        Mistake("no_prior", "You leave out the priors, 0.8 and 0.2.", 20 / 21),
        Mistake("other_class", "That is the probability of English.", 1 / 6),
        Mistake("priors_swapped", "German has the prior 0.2, and English 0.8.", 80 / 81),
        Mistake("likelihood", "That is P(“die” | German). Turn it round by Bayes' rule.", 0.0012),
        Mistake("not_normalised", "Divide by the total over both languages.", 0.00024),
        Mistake("added", "The chain rule multiplies the probabilities; you add them.", 20 / 69),
        Mistake("odds", "Those are the odds. Divide by the total over both languages.", 5),
    ],
)
