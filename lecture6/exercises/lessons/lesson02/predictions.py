"""Lesson 2's predictions and multiple-choice questions."""

from lecture6.authoring import Option, Prediction

EXERCISES = [
    Prediction(
        name="adding_not",
        title="Adding “not”",
        section="Contributions to the score",
        explorer="review_pushes",
        task="A classifier has one weight for each word. "
        "What happens when you put “not” into a review that lacks it?",
        options={
            "a": Option(
                "It reverses the contribution of the next word.",
                "No weight depends on its neighbours. A bag of words does not know what is next.",
                "words_interact",
            ),
            "b": Option(
                "It moves the score by the same amount in every review.",
                "“not” has one weight, and adds it whether “good” or “bad” comes next.",
            ),
            "c": Option(
                "Nothing, because “not” is neither praise nor complaint.",
                "Every word is a feature now, and “not” is a little commoner in negative reviews.",
                "only_sentiment_words",
            ),
        },
        explanation="A linear model adds up one contribution for each feature. For words to act "
        "together, some feature must describe them together.",
    ),
    Prediction(
        name="choosing_a_design",
        title="Reporting a fair result",
        section="Choosing on held-out data",
        explorer="feature_design",
        guess=False,
        task="You try 200 designs. How do you pick one, and get a fair figure for it?",
        options={
            "a": Option(
                "Pick the best on the training set, and report its test accuracy.",
                "The figure is fair, but you would pick the design that memorises most.",
                "training_chooses",
            ),
            "b": Option(
                "Pick the best on the test set, and report that accuracy.",
                "The best of 200 is partly the luckiest on those reviews, so it scores too high.",
                "test_chooses",
            ),
            "c": Option(
                "Pick the best on the dev set, and report its test accuracy.",
                "Luck on the dev set does not carry over to reviews that played no part in it.",
            ),
        },
    ),
    Prediction(
        name="ten_copies",
        title="A feature copied ten times",
        section="Correlated features",
        explorer="copied_feature",
        task="By accident, one feature is copied ten times, and both models are trained again. "
        "Which becomes far more confident?",
        options={
            "a": Option(
                "Naive Bayes.",
                "It counts each copy as fresh evidence. Logistic regression shares the weight out.",
            ),
            "b": Option(
                "Logistic regression.",
                "Its weights are learned together, so each copy gets a tenth of the weight.",
                "weights_learned_alone",
            ),
            "c": Option(
                "Both of them.",
                "Only Naive Bayes assumes that features are independent.",
                "features_must_be_independent",
            ),
        },
        explanation="Real features are seldom exact copies, but they are often correlated: “too”, "
        "“long” and “too long” say much the same thing.",
    ),
    Prediction(
        name="best_of_a_thousand",
        title="The best of 1,000 designs",
        section="Choosing on held-out data",
        task="You try 1,000 designs on the 854 dev reviews. Their accuracies run from 44% to 56%. "
        "What accuracy do you expect of the best one on the test reviews?",
        options={
            "a": Option(
                "About 56%: it was measured on reviews that it never trained on.",
                "It never trained on them, but it was chosen for its luck on them.",
                "dev_figure_is_fair",
            ),
            "b": Option(
                "About 50%, the same as the worst one.",
                "Luck alone gives a spread this wide, so nothing shows that any design works.",
            ),
            "c": Option(
                "About 44%: its luck must even out.",
                "Luck has no memory. Good luck on one set does not bring bad luck on another.",
                "luck_evens_out",
            ),
        },
        explanation="A score on the set that did the choosing is too optimistic. So choose on the "
        "dev set, and use the test set once, at the end.",
    ),
]
