"""Lesson 5's predictions and multiple-choice questions."""

from lecture6.authoring import Option, Prediction

EXERCISES = [
    Prediction(
        name="step_lowers_cost_guess",
        title="One review's update",
        section="One review and all the rest",
        explorer="gradient_cloud",
        task="We take a small step against one review's gradient. The mean loss of all the "
        "reviews…",
        explanation="Below, `i = 0` raises the mean loss even with η = 0.001. Yet a random "
        "review's gradient is right on average, and takes m times less work to find.",
        options={
            "a": Option(
                "always falls.",
                "That review's loss falls. But it may be unlike the rest, whose losses then rise.",
                "every_step_lowers",
            ),
            "b": Option(
                "may fall or rise.",
                "One review's gradient is only an estimate of the full one, and can point the "
                "opposite way.",
            ),
            "c": Option(
                "always falls, provided that the rate is small enough.",
                "That holds for the gradient of all the reviews. One review's can point the wrong "
                "way, and a shorter step the wrong way still climbs.",
                "small_rate_suffices",
            ),
        },
    ),
    Prediction(
        name="race_guess",
        title="A race over one epoch",
        section="Stochastic, mini-batch and batch descent",
        explorer="descent_race",
        task="All three start far from the minimum, with η = 0.1, and read 256 reviews once. "
        "Which then has the lowest mean loss?",
        options={
            "a": Option(
                "Batch descent, as its gradient is exact.",
                "It is exact, but it has made one update while stochastic descent has made 256.",
                "exact_is_faster",
            ),
            "b": Option(
                "They tie, as each has had one epoch.",
                "An epoch is one pass through the data, not one update. They have made 1, 16 and "
                "256 updates.",
                "epoch_is_update",
            ),
            "c": Option(
                "Mini-batch descent, in batches of 16.",
                "Its 16 short steps have not yet brought it down.",
                "middle_is_fastest",
            ),
            "d": Option(
                "Stochastic descent, one review at a time.",
                "Far from the minimum, 256 rough steps go much further than a few good ones.",
            ),
        },
    ),
    Prediction(
        name="perceptron_rate",
        title="The perceptron's learning rate",
        section="The perceptron's learning rule",
        guess=False,
        task="Two perceptrons start from w = 0 and b = 0, and see the same examples in the same "
        "order. One has η = 1, and the other η = 0.5. How do they compare after an epoch?",
        options={
            "a": Option(
                "The second makes more mistakes, because it has learned only half as much.",
                "Its weights are half as large. Does halving w and b change the sign of a score?",
                "size_matters",
            ),
            "b": Option(
                "The second makes fewer mistakes, because it overshoots less.",
                "Its steps are half as long, but so are the weights that they are added to.",
                "overshoots_less",
            ),
            "c": Option(
                "They have the same weights, because the error is always −1, 0 or 1.",
                "The errors are the same, but each update multiplies its error by η.",
                "rate_ignored",
            ),
            "d": Option(
                "They choose the same labels, though the second's weights are half as large.",
                "Halving w and b keeps the sign of every score. So the two make the same mistake "
                "at each step, and the second's weights stay at half of the first's.",
            ),
        },
        explanation="In logistic regression η does matter, because ŷ depends on the size of the "
        "score as well as its sign.",
    ),
]
