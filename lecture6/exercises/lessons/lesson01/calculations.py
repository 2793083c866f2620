"""Lesson 1's numbers to work out."""

from lecture6.authoring import Mistake, Number

negative_probability = Number(
    title="The probability of a negative review",
    section="The sigmoid",
    explorer="decision_boundary",
    task=r"A review has $\mathbf{x} = [1, 3]$. With $\mathbf{w} = [0.7, -0.5]$ and "
    "$b = -0.2$, what is the probability that it is negative? Give two decimal places.",
    hints=["Find the score first: w₁x₁ + w₂x₂ + b.", "σ(z) is P(Y=1 | x). Y=0 has the rest."],
    value=0.7310585786300049,
    working="z = 0.7 × 1 − 0.5 × 3 − 0.2 = −1, so P(Y=1 | x) = 1 / (1 + e) = 0.269.\n"
    "P(Y=0 | x) = 1 − 0.269 = 0.731.",
    mistakes=[
        Mistake("other_class", "That is P(Y=1 | x). The other label has the rest.", 0.269),
        Mistake("no_sigmoid", "That is the score. The sigmoid makes it a probability.", -1),
        Mistake("no_bias", "The bias is missing from your score.", 0.690),
        Mistake("bias_sign", "The bias is added, and here it is negative: + (−0.2).", 0.646),
    ],
)

score_from_probability = Number(
    title="From a probability to a score",
    section="Odds and the logit",
    explorer="sigmoid_curve",
    task=r"Which score $z$ gives $\hat{y} = 0.8$? Give two decimal places.",
    hints=["The score is the log of the odds.", "The odds are ŷ / (1 − ŷ)."],
    value=1.3862943611198906,
    working="The odds are 0.8 / 0.2 = 4, so z = log 4 = 1.386.",
    logs=True,
    mistakes=[
        Mistake("no_log", "Those are the odds. The score is their logarithm.", 4),
        Mistake("log_probability", "That is log ŷ. The score is the log of the odds.", -0.223),
        Mistake("wrong_direction", "That is σ(0.8). Go the other way, from ŷ to z.", 0.690),
    ],
)

spam_word = Number(
    title="One more word in an email",
    section="Odds and the logit",
    explorer="sigmoid_curve",
    task="A spam filter uses logistic regression. It gives an email a probability of 0.2 of "
    "being spam. The word “prize” has weight 1.5. What is the probability once that word is "
    "added? Give two decimal places.",
    hints=[
        "You need neither the other weights nor the bias. What was the email's score?",
        "Turn 0.2 into a logit, add the weight, and apply the sigmoid.",
    ],
    value=0.5283958222438627,
    working="The odds are 0.2 / 0.8 = 0.25, so the score is log 0.25 = −1.386.\n"
    "The word adds 1.5, which makes 0.114, and σ(0.114) = 0.528.",
    mistakes=[
        Mistake("weight_adds_probability", "A weight adds to the score, not to ŷ.", 1.7),
        Mistake("probability_scaled", "It is the odds that are multiplied, not ŷ.", 0.896),
        Mistake("probability_scaled", "A weight does not multiply the probability.", 0.3),
        Mistake("no_exponential", "The odds are multiplied by e to the power 1.5.", 0.273),
        Mistake("odds", "Those are the new odds. Now ŷ = odds / (1 + odds).", 1.120),
        Mistake("no_sigmoid", "That is the new score. Now apply the sigmoid.", 0.114),
        Mistake("probability_as_score", "0.2 is a probability. Find its logit first.", 0.846),
        Mistake("score_dropped", "That is σ(1.5). The email had a score already.", 0.818),
    ],
)
