"""What `practice` deals, given what the record holds."""

import random
from datetime import UTC, datetime, timedelta

import pytest

from lecture6 import practice
from lecture6.cli.main import main
from lecture6.exercises import record
from lecture6.exercises.catalogue import kinds, written_kinds
from lecture6.exercises.dealer import Dealer, due_date
from tests.exercises.test_record import write_lesson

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
    assert (first.name, second.name, third.lesson) == ("boundary_point", "log_odds", 3)
    assert first.seed != 0 and "linear_score" not in [problem.name for problem in rest]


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


def answer(dealer, verdict="right", when=NOW):
    exercise, line = dealer.deal(when)
    record.append(record.Attempt(exercise.name, verdict, when, seed=exercise.seed))
    return exercise, line


def test_two_cards_deal_different_numbers_and_keep_their_own_scores():
    first, second = Dealer(1), Dealer(1)
    waiting, _ = second.deal(NOW)
    assert answer(first)[0].seed != waiting.seed
    assert "So far" not in second.deal(NOW)[1]
    assert len({Dealer(1).deal(NOW)[0].task for _ in range(5)}) > 1  # as in new kernels


def test_a_lessons_core_is_dealt_before_what_goes_further():
    dealer = Dealer([1, 8])
    cores = [kinds()[answer(dealer)[0].name].core for _ in dealer.kinds]
    assert cores == sorted(cores, reverse=True) and not all(cores)


def test_someone_who_does_only_the_cores_is_dealt_only_those_and_told_when_all_are_met(tmp_path):
    write_lesson(tmp_path / "01.ipynb", "One", ["sigmoid"], ["safe_sigmoid"])
    did("sigmoid", lesson=1)
    dealer, core = Dealer(), {k for k, kind in kinds().items() if kind.lesson == 1 and kind.core}
    problems, lines = zip(*(answer(dealer) for _ in range(len(core) + 3)), strict=True)
    assert {problem.name for problem in problems} == core
    assert ["met every kind" in line for line in lines] == [False] * len(core) + [True] * 3
    did("safe_sigmoid", lesson=1)
    assert "beyond the cores" in answer(dealer)[1]


@pytest.mark.parametrize("lessons", [range(1, 10), range(4, 12)])  # lesson 12's, now and before
@pytest.mark.parametrize("student", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2))])
def test_ten_problems_a_day_for_a_week_cover_the_course_and_still_review(lessons, student):
    chance, names = random.Random(student), []
    for day in range(7):
        dealer = Dealer(lessons)
        for minute in range(0, 30, 3):
            verdict = "right" if chance.random() < 0.6 else "wrong"
            names.append(answer(dealer, verdict, NOW + timedelta(day, 60 * minute))[0].name)
    assert len(set(names)) >= 0.9 * len(dealer.kinds)
    assert len(set(names[:20])) <= 16


def test_a_lesson_that_was_cut_is_never_dealt(tmp_path, monkeypatch):
    main(["new", str(own := tmp_path / "own")])
    monkeypatch.chdir(own)
    next(own.glob("08_*")).unlink()
    (own / "week1").mkdir()
    next(own.glob("09_*")).rename(own / "week1" / "08_renumbered.ipynb")
    did("count_parameters", lesson=9)
    for chosen, written in [(None, False), (range(7, 10), False), (None, True)]:
        dealer = Dealer(chosen, written)
        lessons = {dealer.deal(NOW)[0].lesson for _ in range(12)}
        assert {7, 9} <= lessons and 8 not in lessons
    with pytest.raises(ValueError, match="expected one of 1, 2, 3, 4, 5, 6, 7, 9, 11, in this"):
        Dealer(8)


def test_a_written_question_is_marked_by_the_student_and_comes_back_if_marks_were_lost():
    assert len(written_kinds()) >= 25
    card, names = practice(range(1, 10), written=True), []
    for ticked in ("", "1 2 3", "1 2 3", "1"):
        exercise = card.card.exercise
        names.append(exercise.name)
        assert card.view["parts"]["question"].count("checkbox") == len(exercise.points)
        card.act({"answer": ticked})
        earned = min(len(ticked.split()), exercise.marks)
        assert card.card.message == f"You gave yourself {earned} of {exercise.marks}."
        card.act({"action": "next"})
    assert names[3] == names[0] and card.above.endswith("2 of 4 right at the first try.")
