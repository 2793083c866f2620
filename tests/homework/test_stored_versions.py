"""Homework that was handed out with an earlier release is still marked."""

import json
import sys
from pathlib import Path

import pytest

from lecture6.homework.student import sources
from tests.homework.notebooks import execute

SAMPLES = sorted((Path(__file__).parents[1] / "samples" / "homework").glob("*.json"))


def test_every_homework_has_a_sample():
    assert {path.stem.partition("-")[0] for path in SAMPLES} == {path.stem for path in sources()}


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
@pytest.mark.slow
def test_a_solved_homework_passes_every_test_cell(path, capsys):
    cells, names = json.loads(path.read_bytes()), {"__name__": "__main__"}
    for cell in cells:
        execute(cell, names, sys.stdout)
    assert capsys.readouterr().out.count("✓") >= sum("marker.test(" in cell for cell in cells) > 0
