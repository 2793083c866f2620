"""Lesson 10's numbers to work out."""

from lecture6.authoring import Mistake, Number

error_of_recall = Number(
    title="How exact is a recall?",
    explorer="workbench",
    section="How much of it is luck?",
    task="A test set has 2,500 emails, and 4% of them are spam. A filter's recall for spam is "
    "0.8. What is the standard error of that recall, to three decimal places?",
    value=0.04,
    tolerance=0.0006,
    working=r"Recall is an accuracy on the spam alone, so $m = 0.04 \times 2500 = 100$, and "
    r"$\sqrt{0.8 \times 0.2 / 100} = 0.040$. The recall is 80%, give or take 8 points.",
    hints=[
        "Recall is a share, like accuracy. A share of which emails?",
        r"Use $\sqrt{a(1 - a) / m}$, where $m$ counts only the emails that recall looks at.",
    ],
    mistakes=[
        Mistake(
            "whole_test_set",
            "You used $m = 2500$. Emails that are not spam play no part in recall.",
            0.008,
        ),
        Mistake("variance", "That is the variance. Take its square root.", 0.0016),
        Mistake("two_errors", "That is two standard errors; the question asks for one.", 0.08),
        Mistake(
            "only_those_found",
            "You counted only the 80 that were found. Recall is a share of all the spam.",
            0.0447,
        ),
        Mistake("one_text", "That is for a single email. Divide the variance by $m$.", 0.4),
    ],
)
