"""What `practice` deals, given what the record holds."""

from datetime import UTC, datetime, timedelta

import pytest

from lecture6 import practice
from lecture6.exercises import record
from lecture6.exercises.dealer import Dealer, due_date

NOW = datetime(2030, 3, 1, tzinfo=UTC)


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    (tmp_path / record.MARKER).write_text("{}", encoding="utf-8")
    monkeypatch.chdir(tmp_path)


def did(name, verdict="right", days_ago=0, **more):
    attempt = record.Attempt(name, verdict, NOW - timedelta(days_ago), **more)
    record.append(attempt)
    return attempt


def dealt(count, lesson=None):
    dealer = Dealer(lesson)
    return [dealer.deal(NOW)[0] for _ in range(count)]


def test_it_mixes_the_lessons_reached_and_no_others():
    assert {problem.lesson for problem in dealt(8)} == {1}
    did("an_exercise", lesson=4)
    assert [problem.lesson for problem in dealt(4)] == [1, 2, 3, 4]
    did("another", lesson=11)
    assert {problem.lesson for problem in dealt(40)} == {1, 2, 3, 4, 5, 11}


def test_mistakes_come_first_then_what_is_due_and_with_new_numbers():
    did("an_exercise", "wrong", lesson=3, kind="code")
    did("a_guess", "wrong", lesson=2, kind="prediction")
    did("linear_score", seed=0)
    did("log_odds", days_ago=30, seed=0)
    did("boundary_point", "wrong", seed=0)
    did("boundary_point", seed=0)  # a second try at the same numbers proves little
    first, second, third, *rest = dealt(8)
    assert (first.name, first.seed, second.name, third.lesson) == (
        "boundary_point",
        1,
        "log_odds",
        3,
    )
    assert "linear_score" not in [problem.name for problem in rest]


def test_right_answers_space_a_kind_out_and_a_wrong_one_brings_it_back():
    history = [did("padding", days_ago=days, seed=days) for days in (20, 17, 5)]
    waits = [due_date(history[:count]) - history[count - 1].time for count in (1, 2, 3)]
    assert timedelta(1) <= waits[0] < waits[1] < waits[2]
    assert due_date([*history, did("padding", "wrong", seed=0)]) - NOW < timedelta(hours=1)


def test_the_card_deals_again_a_kind_that_was_answered_wrongly():
    card, names = practice(8), []
    for _ in range(4):
        exercise = card.card.exercise
        names.append(exercise.name)
        answer = exercise.value if names[1:] else exercise.mistakes[0].answer
        card.act({"answer": str(answer).strip("[]")})
        card.act({"action": "next"})
    assert len(set(names[:3])) == 3 and names[3] == names[0]
    assert card.above.endswith("3 of 4 right at the first try.")


def test_lessons_can_be_chosen():
    assert {problem.lesson for problem in dealt(12, range(8, 11))} == {8, 9}
    for lesson in (10, "3", []):
        with pytest.raises(ValueError, match="expected one of 1, 2, 3"):
            Dealer(lesson)
