"""What a student can type in a card's box."""

import math

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from lecture6 import check
from lecture6.exercises.arithmetic import read_numbers


@pytest.mark.parametrize(
    ("value", "ways"),
    [
        (
            0.57,
            [
                "0.57",
                "0,57",
                ".57",
                ",57",
                " 57% ",
                "57 %",
                "5.7e-1",
                "０.５７",
                "+00.570",
                "[0.57]",
            ],
        ),
        (4 / 30, ["4/30", "4 ÷ 30", "(3 + 1) / (20 + 10)", "2 × 2/30", "= 4/30"]),
        (-math.log(0.8), ["-log(0.8)", "−ln 0,8", "-np.log(.8)", "-math.log(80%)", "-[log(0.8)]"]),
        (1 / (1 + math.e), ["1/(1+e)", "1 / (1 + exp(1))", "e^-1/(1+e⁻¹)", "1/(1+E**1)"]),
        (1.386, ["1,386", "1.386"]),
        (1386, ["1,386", "1386", "1 386", "1\u202f386", "1,386.0", "1.386,0"]),
        (1234567, ["1,234,567", "1.234.567", "1 234 567", "1_234_567"]),
        (-100, ["-10²", "–10^2", "-1e2"]),
        (3, ["√9", "log2(8)", "log10 1000", "9^½", "log₂(8)"]),
        (1.5, ["1½", "3/2"]),
    ],
)
def test_each_way_of_writing_a_number(value, ways):
    for text in ways:
        assert read_numbers(text, like=[value]) == pytest.approx([value]), text


@pytest.mark.parametrize(
    "text",
    [
        *["-0.1, -0.4, 2", "[-0.1,-0.4,2]", "-0,1; -0,4; 2", "-0,1 -0,4 2", "-0,1, -0,4, 2"],
        *["(−1/10, -2/5, 2)", "([-0.1, -0.4], 2)", "-(1/10), -0.4, (1 + 1),"],
    ],
)
def test_each_way_of_writing_a_list(text):
    assert read_numbers(text, like=[1, 1, 1]) == pytest.approx([-0.1, -0.4, 2])


@pytest.mark.parametrize(
    ("text", "count", "words"),
    [
        ("", 1, "empty"),
        ("1" * 201, 1, "over 200 characters"),
        ("1, 2", 3, "gave 2 numbers, and the answer has 3"),
        *[(text, 1, "no finite value") for text in ("1/0", "log(0)", "9**9**9", "(-8)^0.5")],
        *[
            (text, 1, "cannot be read")
            for text in ("half", "1.2.3", "1, 2", "2(3)", "True", "'1'", "1j", "print(1)", "\0")
        ],
    ],
)
def test_what_cannot_be_read_is_explained(text, count, words):
    with pytest.raises(ValueError, match=words):
        read_numbers(text, like=[1] * count)


def test_nothing_is_run(tmp_path):
    with pytest.raises(ValueError):
        read_numbers(f"open('{tmp_path}/x', 'w').write('a')", like=[1])
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
@settings(max_examples=500)
@given(st.text("0123456789.,;+-*/^%() eplogn²½√[]_\n", max_size=12) | st.text(), st.integers(1, 3))
@example("(" * 99 + "1" + ")" * 99, 1)
@example("-" * 199 + "1", 1)
def test_any_text_gives_finite_numbers_or_a_value_error(text, count):
    try:
        read = read_numbers(text, like=[1] * count)
    except ValueError:
        return
    assert len(read) == count and all(map(math.isfinite, read))


@given(st.floats(-1e9, 1e9))
def test_a_number_as_the_record_keeps_it_reads_back(value):
    assert read_numbers(f"{value:.10g}", like=[value]) == pytest.approx([value])


def test_names_before_the_numbers_are_passed_over_and_check_reads_a_string_as_the_box_does():
    assert read_numbers("w₁=-0.6, b = 2", [0, 0]) == [-0.6, 2]
    assert check("add_one_probability", "4/30").passed


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        *[(t, "Put brackets") for t in ("-log 1/4", "-ln 0.8^2", "ln 0,8²", "exp 2*3", "log 2(8)")],
        *[(t, "Put brackets") for t in ("-log 1-0.8", "√1/4", "log2 1/8")],
        *[(t, "another base") for t in ("log(8,2)", "log(8, 2)", "-log(0.25,2)", "log(100,10)")],
        *[(t, r"Put \*") for t in ("2(0.1-1)*0.09", "2 ln(3)", "(1+2)(3)", "2 x 3", "(1/2)4")],
    ],
)
def test_what_could_be_misread_is_refused_with_what_to_change(text, advice):
    with pytest.raises(ValueError, match=advice):
        read_numbers(text, like=[1])


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("-0.1, -0.4 and -0.1", [-0.1, -0.4, -0.1]),
        ("-0.1, -0.4, and -0.1", [-0.1, -0.4, -0.1]),
        ("0,5 and 2", [0.5, 2]),
        ("1.476", [1476]),
        ("476.000", [476]),
        ("1.250 * 800", [1000]),
        ("ln 8 / ln 2", [3]),
        ("ln 2 + ln 15", [math.log(30)]),
        ("-log(1 - 0,2)", [-math.log(0.8)]),
    ],
)
def test_what_has_one_sensible_reading_is_read(text, meant):
    assert read_numbers(text, like=meant) == pytest.approx(meant)
