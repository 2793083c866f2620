"""What a card shows, and when. tests/browser/test_cards.py uses them in JupyterLab."""

import re
import subprocess
import sys
from datetime import UTC, datetime
from html.parser import HTMLParser
from itertools import permutations
from types import SimpleNamespace

import pytest

from lecture6 import check, problem, progress, vote
from lecture6.authoring import Code, Mistake, Number, Option, Order, Prediction
from lecture6.course.outputs import WIDGET
from lecture6.exercises import exercises, record
from lecture6.exercises.live_card import CardWidget
from lecture6.exercises.typeset import Verbatim, typeset
from lecture6.server.save_hook import pre_save_hook

pytestmark = pytest.mark.usefixtures("course")

OPTIONS = {"a": Option("One", "Why a", "id"), "b": Option("Two", "Why b")}
THIRD = Number(name="third", task="Divide.", value=1 / 3, working="1 / 3", hints="Just one")
STEPS = Order(
    name="steps", task="Order.", lines=list("wxyz"), mistakes=[Mistake("late", "Late.", [2, 1])]
)


def guess(**more):
    return Prediction(name="guess", task="Which?", options=OPTIONS, explanation="Why so", **more)


class Visible(HTMLParser):
    """The text that shows before anything is unfolded."""

    def __init__(self, page):
        super().__init__()
        self.text, self.open = "", []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        if tag == "details":
            self.open.append("open" in dict(attributes))
        elif tag == "summary":
            self.open[-1], self.was = True, self.open[-1]

    def handle_endtag(self, tag):
        if tag == "details":
            self.open.pop()
        elif tag == "summary":
            self.open[-1] = self.was

    def handle_data(self, data):
        self.text += data * all(self.open)


def shown(widget):
    return Visible("".join(widget.view["parts"].values())).text


def test_nothing_is_explained_before_the_reader_commits():
    card = check(guess())
    assert "Why" not in repr(card) + Visible(card._repr_html_()).text + shown(CardWidget(card))
    assert card._repr_html_().count("Why so") == 3  # under each option, and under Skip
    assert "Why a" in Visible(check(guess(), "a")._repr_html_()).text


@pytest.mark.parametrize(
    ("is_guess", "request_", "told"),
    [
        (True, {"answer": "a"}, True),
        (True, {"action": "skip"}, True),
        (False, {"answer": "a"}, False),
        (False, {"answer": "b"}, True),
    ],
)
def test_the_explanation_follows_and_every_option_stays(is_guess, request_, told):
    widget = CardWidget(check(guess(guess=is_guess)))
    widget.act(request_)
    assert ("Why so" in shown(widget), "Two ✓" in shown(widget)) == (told, told)
    assert "One" in shown(widget)


@pytest.mark.parametrize(
    ("exercise", "answer"), [(guess(), "b"), (THIRD, "1/3"), (STEPS, STEPS.value)]
)
def test_a_cell_run_again_prints_the_same_and_shows_the_earlier_answer(exercise, answer):
    before = repr(check(exercise))
    CardWidget(check(exercise)).act({"answer": answer})
    again = CardWidget(check(exercise))
    assert again._repr_mimebundle_()[0]["text/plain"] == before
    assert again.view["verdict"] == "right" and "which was right" in shown(again)
    assert len(record.attempts()) == 1
    again.act({"action": "again"})
    assert again.view["verdict"] == "blank"


def test_what_is_typed_stays_text_and_a_slip_is_no_attempt():
    widget = CardWidget(check(THIRD))
    widget.act({"answer": "<i>$x$`y`"})
    assert "“<i>$x$`y`” cannot be read" in shown(widget) and not record.attempts()
    assert "$x$`y`" in Visible(check(THIRD, "$x$`y`")._repr_html_()).text


def test_opening_the_solution_counts_only_before_the_right_answer():
    for exercise, first in [(THIRD, True), (STEPS, False)]:
        requests = [{"action": "solution"}, {"answer": str(exercise.value)}]
        widget = CardWidget(check(exercise))
        for request in (requests if first else requests[::-1]) * 2:
            widget.act(request)
        assert [a.solution_opened for a in record.attempts_at(exercise)] == [first] * (1 + first)


def test_dealt_problems_follow_one_another():
    seeds = iter(range(2))
    widget = CardWidget(deal=lambda: (Number(name="n", task="?", value=5, seed=next(seeds)), "Due"))
    twice = [{"action": "next", "id": 1}] * 2
    for request in [{"answer": "5"}, *twice, {"answer": "5"}, {"action": "next"}]:
        widget.act(request)
    assert [(a.seed, a.verdict) for a in record.attempts()] == [(0, "right"), (1, "right")]
    assert "StopIteration" in shown(widget)  # an author's error shows in the card


def test_saving_drops_the_widget_and_notes_the_answer(course):
    data, metadata = check(guess())._repr_mimebundle_()
    others = {"data": {WIDGET: {}, "text/html": "theirs"}}
    cells = [{"outputs": [{"data": data, "metadata": metadata}, others]}]
    for letter in "aba":
        check(guess(), letter)
        model = {"type": "notebook", "content": {"cells": cells}}
        pre_save_hook(model, path="/x.ipynb", contents_manager=SimpleNamespace(root_dir=course))
        assert re.findall(r"you answered \((.)\)", Visible(data["text/html"]).text) == [letter]
    assert WIDGET not in data and WIDGET in others["data"]


def test_only_the_right_order_passes_and_a_mistake_is_named_whenever_it_fits():
    for lines in permutations("wxyz"):
        letters = [next(k for k, line in STEPS.shuffled.items() if line == x) for x in lines]
        card = STEPS.judge(letters)
        assert card.passed == (lines == tuple("wxyz"))
        assert (card.mistake == "late") == (lines.index("y") < lines.index("x"))
    assert {STEPS.judge(answer).verdict for answer in ("abc", "aabc", 5, print)} == {"blank"}
    assert all(Order(name="n", task="", lines=["x", "y"], seed=n).value == "ba" for n in range(9))


def test_listed_options_get_their_letters_and_their_wrapped_lines_run_on():
    assert Option.listed("id: One\n  Why\n  a\n\nright: Two\n  Why b") == OPTIONS


def test_typesetting():
    assert "<mfrac>" in typeset(r"$\frac{a}{b}$") and typeset("`a<b`") == "<code>a&lt;b</code>"
    assert typeset("```python\nx = `$1$`\n```") == "<pre>x = `$1$`</pre>"
    for text in ("$5 or $6", r"\$x\$", "a $ b $ c", Verbatim("$x$ `y`")):
        assert Visible(typeset(text)).text == text.replace("\\", "")
    assert typeset("$x^$") == "<code>x^</code>"


def test_all_the_lessons_mathematics_is_understood():
    for exercise in exercises().values():
        texts = [exercise.worked(), repr(exercise.judge(None)), *exercise.hints]
        texts += [mistake.message for mistake in exercise.mistakes]
        texts += [exercise.explain(letter).message for letter in getattr(exercise, "options", ())]
        for text in texts:
            left = Visible(re.sub("<(pre|code)>[^\\\\]*?</\\1>", "", typeset(text))).text
            assert isinstance(text, Verbatim) or not re.search(r"\\[a-z]|\$", left), exercise.name


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Prediction(name="p", task="", options={"a": OPTIONS["a"]}), "exactly one right"),
        (lambda: Option.listed("right: With no explanation."), "then indented lines"),
        (lambda: check(Number(task="", value=4)), "needs a name"),
        (lambda: Number(name="n", task="", value="four"), "expected a number"),
        (lambda: Order(name="o", task="", lines=["x", "x"]), "all different"),
        (lambda: Code(name="c", task="", solution=abs, cases=5), "needs two functions"),
        (lambda: check(Code(name="c", task="", solution=abs, cases=lambda _: []), abs), "no cases"),
        (
            lambda: check(Code(name="c", task="", solution=abs, cases=lambda _: [("x",)]), abs),
            "solution fails for x = 'x'",
        ),
    ],
)
def test_an_authors_slip_is_explained(make, words):
    with pytest.raises(ValueError, match=words):
        make()


@pytest.mark.slow
def test_checking_loads_neither_matplotlib_nor_widgets():
    script = "import sys, lecture6; lecture6.check('sigmoid'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert not {b"matplotlib", b"ipywidgets"} & set(loaded.stdout.split())


@pytest.mark.parametrize(
    ("exercise", "right", "wrong"),
    [(guess(), "b", "a"), (THIRD, "1/3", "3"), (STEPS, STEPS.value, STEPS.value[::-1])],
)
def test_a_card_comes_back_as_it_was_left(exercise, right, wrong):
    widget = CardWidget(check(exercise))
    for answer, verdict in [(right, "right"), (wrong, "wrong")] * 2:
        widget.act({"answer": answer})
        assert CardWidget(check(exercise)).view["verdict"] == verdict


@pytest.mark.parametrize("first", [{"answer": "a"}, {"action": "skip"}])
def test_pressing_the_revealed_option_does_not_make_a_guess_right(first):
    widget = CardWidget(check(guess()))
    widget.act(first)
    widget.act({"answer": "b"})
    assert re.search("first prediction was .a.|skipped this at first", shown(widget))
    assert not progress().solved and "● Guess" in repr(progress())


def test_a_choice_that_was_revealed_counts_as_helped():
    widget = CardWidget(check(guess(guess=False)))
    widget.act({"action": "skip"})
    widget.act({"answer": "b"})
    assert "✓* Guess" in repr(progress())


@pytest.mark.parametrize("exercise", [THIRD, STEPS])
def test_changing_an_answer_that_passed_takes_the_tick_and_leaves_the_answer(exercise):
    widget = CardWidget(check(exercise))
    widget.act({"answer": str(exercise.value)})
    question = widget.view["parts"]["question"]
    widget.act({"action": "edit"})
    assert "✓" not in shown(widget) and widget.view["parts"]["question"] == question


def test_the_call_that_a_card_advises_works():
    for exercise in (problem("faulty_gradient", 3), exercises()["first_guess"]):
        call = re.search(r"check\(.*\)", check(exercise).message)[0]
        assert eval(call, {"check": check, "problem": problem}).answer == "a"
    assert 'check(…, "a")' in check(guess()).message  # its name would be refused


@pytest.mark.parametrize(("exercise", "answer"), [(guess(), "b"), (THIRD, "1/3")])
def test_a_vote_opens_unanswered_and_leaves_no_trace(course, exercise, answer):
    check(exercise, "a" if exercise.kind == "prediction" else 7)
    before, fresh = record.attempts(), vote(exercise)
    for _ in range(2):
        widget = vote(exercise)
        assert widget.view["verdict"] == "blank" and "you answered" not in shown(widget)
        for request in ({"action": "solution"}, {"action": "skip"}, {"answer": answer}):
            widget.act(request)
        assert widget.view["verdict"] == "right" and "first" not in shown(widget)
    data, metadata = widget._repr_mimebundle_()
    cells = [{"outputs": [{"data": data, "metadata": metadata}]}]
    model = {"type": "notebook", "content": {"cells": cells}}
    pre_save_hook(model, path="/x.ipynb", contents_manager=SimpleNamespace(root_dir=course))
    assert WIDGET not in data and data["text/html"] == fresh._repr_mimebundle_()[0]["text/html"]
    assert record.attempts() == before


@pytest.mark.parametrize(
    ("name", "letter", "words"),
    [  # the right options in b86a472
        ("hidden_letters_guess", "c", "About 70%"),
        ("lowest_perplexity", "c", "The mixture"),
        ("best_of_many", "b", "The winner was partly lucky on the dev set"),
        ("loss_and_accuracy_guess", "a", "Not necessarily: B may label more of them correctly"),
        ("race_guess", "d", "Stochastic descent, one review at a time"),
    ],
)
def test_an_answer_to_an_earlier_wording_keeps_its_own_words(course, name, letter, words):
    time = datetime(2026, 5, 3, 12, tzinfo=UTC)
    record.append(record.Attempt(name, "right", time, letter, kind="prediction", option=words))
    widget = CardWidget(check(name))
    note = f"you chose “{words}”, which was right. The question has been reworded since."
    assert widget.view["verdict"] == "blank" and note in shown(widget)
    data, metadata = widget._repr_mimebundle_()
    content = {"cells": [{"outputs": [{"data": data, "metadata": metadata}]}]}
    manager = SimpleNamespace(root_dir=course)
    pre_save_hook({"type": "notebook", "content": content}, "/x.ipynb", manager)
    assert note in Visible(data["text/html"]).text and name in progress().solved
    assert check(name, letter).passed and len(record.attempts()) == 2
    assert f"you answered ({letter}), which was right" in shown(CardWidget(check(name)))


def test_a_guess_at_an_earlier_wording_is_not_called_the_first_prediction(course):
    old = record.Attempt("lowest_perplexity", "wrong", datetime.now(UTC), "a", option="The counts")
    record.append(old)
    assert "first prediction" not in check("lowest_perplexity", "b").message
    assert "first prediction was (b)" in check("lowest_perplexity", "c").message
