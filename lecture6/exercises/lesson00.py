"""A prediction to practise on."""

from lecture6.exercises.kinds import Option, Prediction

EXERCISES = [
    Prediction(
        name="first_guess",
        lesson=0,
        section="Check your set-up",
        task="A lazy classifier calls every training review positive. How often is it right?",
        options={
            "a": Option(
                "Never.",
                "It is right on every positive review. Look at how many of those there are.",
                "baseline_zero",
            ),
            "b": Option(
                "Half the time.",
                "The two classes are the same size. This is the baseline that a model must beat.",
            ),
            "c": Option(
                "Most of the time.",
                "It would be, if most reviews were positive. Compare the two counts.",
                "baseline_unbalanced",
            ),
        },
    )
]
