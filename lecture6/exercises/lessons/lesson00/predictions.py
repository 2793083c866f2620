"""Lesson 0's predictions and multiple-choice questions."""

from lecture6.authoring import Option, Prediction

EXERCISES = [
    Prediction(
        name="first_guess",
        title="Always saying positive",
        section="Check your set-up",
        task="A lazy program calls every review in “Check your set-up” positive. "
        "How often is it right?",
        options={
            "a": Option(
                "Never.",
                "It is right on every positive review. Look at how many of those there are.",
                "baseline_zero",
            ),
            "b": Option(
                "Half the time.",
                "Half of the reviews are positive. A useful program must do better than this.",
            ),
            "c": Option(
                "Most of the time.",
                "It would be, if most reviews were positive. Compare the two counts.",
                "baseline_unbalanced",
            ),
        },
    ),
]
