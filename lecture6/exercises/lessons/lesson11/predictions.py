"""Lesson 11's predictions and multiple-choice questions."""

from lecture6.authoring import Option, Prediction

rare_positives = Prediction(
    title="The same model, with few positives",
    explorer="decision_threshold",
    section="When one class is rare",
    task="We keep the model, but test it on a set in which only 8% of the reviews are "
    "positive. Its precision was 0.77. What is it now?",
    options=Option.listed("""
    right: About 0.2
        The true positives shrink with their class, but the false positives come from the negative
        reviews, which are all still there.

    falls_a_little: About 0.5
        It does fall, but further. The negative reviews outnumber the positive ones by more than 11
        to 1, and about a quarter of them are called positive.

    precision_is_fixed: About 0.77 still
        The model treats each review as before. But precision compares true with false positives,
        and those come from different classes.
    """),
)

divided_scores = Prediction(
    title="Every score divided by 3",
    explorer="calibration_curve",
    section="Can you trust a probability?",
    task="We divide each of Naive Bayes's scores $z$ by 3 before the sigmoid. What happens on "
    "the dev reviews?",
    options=Option.listed("""
    labels_change: Accuracy changes, and the loss rises.
        Dividing by 3 changes the sign of no score, so it changes no label.

    doubt_costs: Accuracy stays, and the loss rises.
        No label changes. The loss rises a little on the right answers, but falls much more on the
        confident mistakes.

    right: Accuracy stays, and the loss falls.
        No score changes sign, and the confident mistakes now cost much less.

    labels_improve: Accuracy changes, and the loss falls.
        The loss does fall. But no score changes sign, so no label changes.
    """),
)

another_test_set = Prediction(
    title="Another 854 reviews",
    explorer="bootstrap_samples",
    section="Is a lead real?",
    task="Naive Bayes leads by 1.6 points. In what share of the resampled sets does logistic "
    "regression do at least as well?",
    options=Option.listed("""
    lead_is_certain: Fewer than 1 in 100
        The lead is only 14 reviews, and the models disagree on 128. Luck can move it by that much.

    right: About 1 in 8
        The samples centre on the lead that we measured, but spread past 0.

    centred_on_zero: About half
        That would be so with no lead at all. The samples come from our dev set, so they centre on
        its lead.
    """),
)

meaning_of_p = Prediction(
    title="What a p-value says",
    guess=False,
    explorer="bootstrap_samples",
    section="Is a lead real?",
    task="Model A leads model B, and a paired bootstrap gives p = 0.3. What does that mean?",
    options=Option.listed("""
    probability_of_null: The probability that the two are equally good is 0.3.
        The p-value starts by supposing that they are equally good. It is a probability of the
        result, not of that supposition.

    proves_equal: The test has shown that the two are equally good.
        A real but small difference also gives a large p on a small test set.

    right: Equally good models would differ at least this much on 30% of test sets.
        So luck could easily explain the lead. That is not evidence that there is none.

    share_of_examples: Model B is right and model A wrong on 30% of the examples.
        The p-value is a share of test sets, not of examples.
    """),
)
