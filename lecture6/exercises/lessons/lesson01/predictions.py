"""Lesson 1's predictions and multiple-choice questions."""

from lecture6.authoring import Option, Prediction

EXERCISES = [
    Prediction(
        name="one_more_word",
        title="One more word of praise",
        section="The sigmoid",
        explorer="sigmoid_curve",
        task="One more word of praise lifts a review's probability from 0.50 to 0.73. "
        "What does the same word do to a review that stands at 0.95?",
        options={
            "a": Option(
                "It adds 0.23 again.",
                "That would make 1.18, which is no probability. A weight adds to the score.",
                "weight_adds_probability",
            ),
            "b": Option(
                "It adds 0.05, and reaches 1.",
                "The curve comes ever closer to 1, but no finite score reaches it.",
                "reaches_one",
            ),
            "c": Option(
                "It adds 0.03.",
                "The score rises by the same 1, but the curve is nearly flat there: 0.95 to 0.98.",
            ),
        },
        explanation="A feature adds a fixed amount to the score, and not to the probability.",
    ),
    Prediction(
        name="boundary_shape",
        title="The shape of the boundary",
        section="Two features and a boundary",
        explorer="decision_boundary",
        guess=False,
        task="With two features, each review is a point in a plane. What shape is the decision "
        r"boundary of $\sigma(\mathbf{w} \cdot \mathbf{x} + b)$?",
        options={
            "a": Option(
                "An S, like the sigmoid.",
                "The S is in how the probability rises across the boundary. The boundary itself "
                "is where w·x + b = 0, and there is no sigmoid in that.",
                "sigmoid_bends_boundary",
            ),
            "b": Option("A straight line.", "σ(z) = 0.5 just where z = 0, and z is linear in x."),
            "c": Option(
                "Straight for small weights, and curved for large ones.",
                "Large weights make the rise steeper, but w·x + b = 0 is a line at any size.",
                "weights_bend_boundary",
            ),
        },
        explanation="Logistic regression is a linear classifier. With three features its boundary "
        "is a plane, and with more it is a hyperplane.",
    ),
    Prediction(
        name="double_everything",
        title="Doubling every parameter",
        section="Two features and a boundary",
        explorer="decision_boundary",
        task="You double both weights and the bias. What changes?",
        options={
            "a": Option(
                "The probabilities, but none of the labels.",
                "Every score doubles and keeps its sign: the same answers, more confidently.",
            ),
            "b": Option(
                "The boundary moves, and the accuracy with it.",
                "The boundary is where the score is 0, and twice 0 is still 0.",
                "scale_moves_boundary",
            ),
            "c": Option(
                "Nothing at all.",
                "The labels stay, but a score of 1 becomes 2, and 0.73 becomes 0.88.",
                "scale_changes_nothing",
            ),
        },
        explanation="No label changes, so accuracy cannot choose a scale. Lesson 3's measure can.",
    ),
]
