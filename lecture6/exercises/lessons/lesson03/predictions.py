"""Lesson 3's predictions and multiple-choice questions."""

from lecture6.authoring import Option, Prediction

likelihood_guess = Prediction(
    title="A product of many probabilities",
    section="Why programs use logs",
    explorer="likelihood_and_cost",
    task="A classifier gives each of 6,824 true labels a probability of about 0.7. "
    "What does Python give for their product?",
    options=Option.listed("""
    product_as_mean: About 0.7.
        That is their average. Each further factor of 0.7 makes the product smaller.

    underflow_unexpected: The exact product, a very small number.
        The right one is below 10⁻¹⁰⁰⁰, and the smallest float is about 5 × 10⁻³²⁴.

    right: Nothing like the true product.
        The true product is below 10⁻¹⁰⁰⁰, which no float can hold.
    """),
    explanation="This is underflow. The sum of the logs is about −2,400, which a float holds "
    "easily. That is why programs work with the log-likelihood.",
)

worst_loss_guess = Prediction(
    title="A wrong score gets worse",
    section="Four steps to a formula",
    explorer="loss_derivation",
    task="A review is positive, and its score falls from −3 to −6. What happens to its loss?",
    options=Option.listed("""
    loss_saturates: It hardly changes: the probability was near 0 already.
        The probability falls from 0.047 to 0.0025, and the log depends on that ratio.

    right: It doubles, roughly.
        It goes from 3.05 to 6.00. Far on the wrong side, the loss is close to |z|.

    log_forgotten: It grows about twenty times.
        The probability shrinks about twenty times. The log turns that into adding 3.
    """),
    explanation="There is no upper limit: the more confident a mistake, the larger its loss.",
)

loss_and_accuracy_guess = Prediction(
    title="Two classifiers, two measures",
    section="Loss and accuracy",
    explorer="confident_mistake",
    task="Two reviews are positive. Classifier A gives them 0.45 and 0.99, and classifier B "
    "gives both 0.55. Which does better?",
    options=Option.listed("""
    right: A has the lower mean loss, and B the higher accuracy.
        A is 50% right, with mean loss 0.40. B is 100% right, with mean loss 0.60.

    loss_as_accuracy: B has the lower mean loss, and the higher accuracy too.
        B is always right, but only just. A's 0.99 saves more loss than its 0.45 adds.

    loss_bounds_accuracy: A has the lower mean loss, and they are equally accurate.
        0.45 is below 0.5, so A gets that label wrong, despite its lower loss.
    """),
    explanation="Accuracy looks only at which side of 0.5 each probability is on. "
    "The loss looks at the probability itself.",
)

faulty_likelihood_step = Prediction(
    title="Find the faulty step",
    section="Four steps to a formula",
    explorer="loss_derivation",
    guess=False,
    task=r"Review 1 is positive and gets $\hat{y}_1$. Review 2 is negative and gets "
    r"$\hat{y}_2$. A student works out their negative log-likelihood. Which step is the "
    "first to go wrong?",
    options=Option.listed(r"""
    labels_ignored: The likelihood is $\hat{y}_1 (1 - \hat{y}_2)$.
        This is right. The true labels get ŷ₁ and 1 − ŷ₂, and the examples are independent, so these
        multiply.

    log_of_product: Its log is $\log \hat{y}_1 + \log(1 - \hat{y}_2)$.
        This is right. The log of a product is the sum of the logs.

    right: That is $\log \hat{y}_1 + \log 1 - \log \hat{y}_2$.
        The log of a difference is not the difference of the logs: log(1 − ŷ₂) cannot be split.

    error_found_late: So the negative log-likelihood is $\log \hat{y}_2 - \log \hat{y}_1$.
        The result is wrong, but it does follow from the step before, since log 1 = 0.
    """),
    explanation="A quick check: a loss is never negative, but the student's is negative "
    "whenever ŷ₁ is above ŷ₂.",
)
