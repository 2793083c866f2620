"""Lesson 5's predictions and multiple-choice questions."""

from lecture6.authoring import Option, Prediction

step_lowers_cost_guess = Prediction(
    title="One review's update",
    section="How noisy is a mini-batch?",
    guess=False,
    explorer="gradient_cloud",
    task="We take a small step against one review's gradient. Does the mean loss of all the "
    "reviews fall?",
    explanation="In the next cell, `i = 0` raises the mean loss even with η = 0.001.",
    options=Option.listed("""
    every_step_lowers: Yes, because that review's own loss falls.
        That review's loss falls. But it may be unlike the rest, whose losses then rise.

    right: That depends on the review.
        One review's gradient is only an estimate of the full one, and can point the opposite way.

    small_rate_suffices: That depends only on whether the rate is small enough.
        That holds for the gradient of all the reviews. One review's can point the wrong way, and a
        shorter step the wrong way still climbs.
    """),
)

race_guess = Prediction(
    title="A race on real reviews",
    section="Stochastic, mini-batch and batch descent",
    explorer="word_race",
    task="Each method trains on thousands of reviews for three epochs, at its own best "
    "learning rate. Which ends with the lowest training loss?",
    options=Option.listed("""
    exact_is_faster: Batch descent, as its gradient is exact.
        It is exact, but in each epoch it makes one update, while SGD makes thousands.

    epoch_is_update: They tie, as all read the same reviews.
        An epoch is one pass through the data, not one update. The smaller the batch, the more
        updates an epoch makes.

    middle_is_fastest: Mini-batch descent, as it is a compromise.
        It comes second. Its steps are less noisy, but there are far fewer of them.

    right: SGD, as it updates most often.
        Far from the minimum, many rough steps go much further than a few exact ones.
    """),
)

perceptron_rate = Prediction(
    title="The perceptron's learning rate",
    section="The perceptron's learning rule",
    guess=False,
    task="Two perceptrons start from w = 0 and b = 0, and see the same examples in the same "
    "order. One has η = 1, and the other η = 0.5. How do they compare after an epoch?",
    options=Option.listed("""
    size_matters: The second makes more mistakes, because it has learned only half as much.
        Its weights are half as large. Does halving w and b change the sign of a score?

    overshoots_less: The second makes fewer mistakes, because it overshoots less.
        Its steps are half as long, but so are the weights that they are added to.

    rate_ignored: They have the same weights, because the error is always −1, 0 or 1.
        The errors are the same, but each update multiplies its error by η.

    right: They choose the same labels, though the second's weights are half as large.
        Halving w and b keeps the sign of every score. So the two make the same mistake at each
        step, and the second's weights stay at half of the first's.
    """),
    explanation="In logistic regression η does matter, because ŷ depends on the size of the "
    "score as well as its sign.",
)
