"""Lesson 3's numbers to work out."""

from lecture6.authoring import Mistake, Number

cost_of_two = Number(
    title="Two reviews by hand",
    section="The mean loss",
    explorer="loss_derivation",
    task=r"A classifier gives $\hat{y} = 0.8$ to a positive review and $\hat{y} = 0.6$ to a "
    "negative one. What is its mean loss? Give two decimal places.",
    hints=[
        "ŷ is P(Y=1 | x). What probability does each true label get?",
        "The true labels get 0.8 and 0.4. Take −log of each, then the mean.",
    ],
    value=0.5697,
    working="The true labels get 0.8 and 1 − 0.6 = 0.4.\n"
    "Their losses are −log 0.8 = 0.223 and −log 0.4 = 0.916, and the mean is 0.570.",
    logs=True,
    mistakes=[
        Mistake("sum_for_mean", "That is the sum of the losses; take their mean.", 1.1394),
        Mistake("labels_ignored", "The second label is 0, so it gets 1 − 0.6.", 0.3670),
        Mistake("negative_term_dropped", "The second example has a loss too.", 0.1116),
        Mistake("log_of_mean", "Take each log first, and then the mean.", 0.5108),
        Mistake("likelihood", "That is the likelihood. Now take −log, and halve it.", 0.32),
    ],
)

best_constant_loss = Number(
    title="A classifier with no features",
    section="The mean loss",
    task=r"One email in ten is spam. A classifier ignores the text, and gives the same "
    r"$\hat{y}$ to every email. What is the lowest mean loss that it can reach? Give two "
    "decimal places.",
    hints=[
        "A tenth of the emails have loss −log ŷ, and the rest have loss −log(1 − ŷ).",
        "Set the derivative of −0.1 log ŷ − 0.9 log(1 − ŷ) to 0, or try a few values of ŷ.",
    ],
    value=0.3250829733914482,
    working="J = −0.1 log ŷ − 0.9 log(1 − ŷ).\n"
    "Its derivative, −0.1 / ŷ + 0.9 / (1 − ŷ), is 0 at ŷ = 0.1: the true share of spam.\n"
    "There J = 0.230 + 0.095 = 0.325. So on these emails, a useful classifier must get "
    "below 0.325, and not only below log 2.",
    logs=True,
    mistakes=[
        Mistake("half_for_all", "That is for ŷ = 0.5. Another constant does better.", 0.693),
        Mistake("probability_for_loss", "That is the best ŷ. What is its mean loss?", 0.1),
        Mistake("mean_of_each_class", "Weight each class's loss by its share.", 1.204),
        Mistake("negative_term_dropped", "The other nine emails have a loss too.", 0.230),
        Mistake("certain_guess", "With ŷ = 0, each spam email has an infinite loss.", 0),
    ],
)
