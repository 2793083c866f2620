"""Lesson 2's predictions and multiple-choice questions."""

from lecture6.authoring import Option, Prediction

adding_not = Prediction(
    title="Adding “not”",
    section="Contributions to the score",
    explorer="review_pushes",
    task="A classifier has one weight for each word. "
    "What happens when you put “not” into a review that lacks it?",
    options=Option.listed("""
    words_interact: It reverses the contribution of the next word.
        No weight depends on its neighbours. A bag of words does not know what is next.

    right: It moves the score by the same amount in every review.
        “not” has one weight, and adds it whether “good” or “bad” comes next.

    only_sentiment_words: Nothing, because “not” is neither praise nor complaint.
        Every word is a feature now, and “not” is a little commoner in negative reviews.
    """),
    explanation="A linear model adds up one contribution for each feature. For words to act "
    "together, some feature must describe them together.",
)

choosing_a_design = Prediction(
    title="Reporting a fair result",
    section="Choosing on held-out data",
    explorer="feature_design",
    guess=False,
    task="You try 200 designs. How do you pick one, and get a fair figure for it?",
    options=Option.listed("""
    training_chooses: Pick the best on the training set, and report its test accuracy.
        The figure is fair, but you would pick the design that memorises most.

    test_chooses: Pick the best on the test set, and report that accuracy.
        The best of 200 is partly the luckiest on those reviews, so it scores too high.

    right: Pick the best on the dev set, and report its test accuracy.
        Luck on the dev set does not carry over to reviews that played no part in it.
    """),
)

ten_copies = Prediction(
    title="A feature copied ten times",
    section="Correlated features",
    explorer="copied_feature",
    task="By accident, one feature is copied ten times, and both models are trained again. "
    "Which becomes far more confident?",
    options=Option.listed("""
    right: Naive Bayes.
        It counts each copy as fresh evidence. Logistic regression shares the weight out.

    weights_learned_alone: Logistic regression.
        Its weights are learned together, so each copy gets a tenth of the weight.

    features_must_be_independent: Both of them.
        Only Naive Bayes assumes that features are independent.
    """),
    explanation="Real features are seldom exact copies, but they are often correlated: “too”, "
    "“long” and “too long” say much the same thing.",
)

best_of_a_thousand = Prediction(
    title="The best of 1,000 designs",
    section="Choosing on held-out data",
    task="You try 1,000 designs on the 854 dev reviews. Their accuracies run from 44% to 56%. "
    "What accuracy do you expect of the best one on the test reviews?",
    options=Option.listed("""
    dev_figure_is_fair: About 56%: it was measured on reviews that it never trained on.
        It never trained on them, but it was chosen for its luck on them.

    right: About 50%, the same as the worst one.
        Luck alone gives a spread this wide, so nothing shows that any design works.

    luck_evens_out: About 44%: its luck must even out.
        Luck has no memory. Good luck on one set does not bring bad luck on another.
    """),
    explanation="A score on the set that did the choosing is too optimistic. So choose on the "
    "dev set, and use the test set once, at the end.",
)
