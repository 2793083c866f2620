"""docs/authoring.md: its examples run as written, from a file beside the notebooks."""

import re
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import lecture6
from lecture6 import authoring, check, progress
from lecture6.exercises import record
from tests.explore.audit import drag, text_faults

MANUAL = (Path(__file__).parents[1] / "docs" / "authoring.md").read_text("utf-8")


@pytest.fixture
def extras(tmp_path, monkeypatch):
    (tmp_path / record.MARKER).write_text("{}", "utf-8")
    source = "\n".join(re.findall(r"```python\n(.*?)```", MANUAL, re.S))
    (tmp_path / "extras.py").write_text(source, "utf-8")
    monkeypatch.chdir(tmp_path)
    return runpy.run_path(str(tmp_path / "extras.py"))


def test_the_exercises_name_their_mistakes_and_count_towards_progress(extras):
    odds, squared, doubled, step = (extras[n] for n in ("odds", "squared", "doubled", "one_step"))
    assert odds.judge_typed("1/4").mistake == "upside_down" and odds.judge_typed("0.8/0.2").passed
    assert [attempt.mistake for attempt in record.attempts()] == ["sum_for_mean"]
    assert check(squared, lambda y, p: np.abs(y - p).mean()).mistake == "not_squared"
    assert check(squared, lambda y, p: np.linalg.norm(y - p) / len(y) ** 0.5).mistake == "root"
    assert check(doubled, "a").mistake == "taller"
    assert check(step, step.value[::-1]).mistake == "update_first"
    assert check(odds, 4) and check(squared, lambda y, p: (y - p) @ (y - p) / len(y))
    assert progress().solved == {"odds_of_rain", "mean_squared_error"}


def test_the_explorers_work(extras):
    unit = extras["TanhUnit"](w=0.5)
    drag(unit, (2, 0))
    assert unit.caption.formula.striptags() == "tanh(0.50 × 2.00) = 0.76"
    descent = extras["Descent"]()
    descent.step(3)
    assert descent.caption.formula == f"w = {2 * 0.8**3:.3f}"
    assert not text_faults(unit) and not text_faults(descent)


def test_the_manual_lists_exactly_the_names_and_each_exists():
    rows = [row.split(" | ") for row in MANUAL.partition("## The names")[2].splitlines()]
    listed = {name: row[1] for row in rows if row[1:] for name in re.findall(r"`(\w+)`", row[0])}
    assert sorted(listed) == sorted(authoring.__all__)
    assert all(getattr(lecture6.authoring, name) for name in listed)
    for module in ("caption", "drawing", "theme"):
        assert set(re.findall(r"`(\w+)`", listed[module])) <= set(dir(getattr(authoring, module)))


@pytest.mark.slow
@pytest.mark.parametrize("module", ["authoring.caption", "authoring.theme", "explore.stage.theme"])
def test_a_module_can_be_the_first_that_is_imported(module):
    """The explorers import authoring, which imports the stage from among them."""
    code = f"import lecture6.{module}; print(lecture6.explore.sigmoid_curve.w.default)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "1.5"
