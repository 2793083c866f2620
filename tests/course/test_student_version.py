"""Our clearing of a source notebook, against nbgrader's."""

import copy
import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from nbgrader.preprocessors import ClearHiddenTests, ClearMarkScheme, ClearSolutions
from nbgrader.utils import compute_checksum

from lecture6.homework.student import CODE_STUB, is_answered, sources, student_version

ANSWER = {"nbgrader": {"solution": True, "grade": False, "grade_id": "a"}}
WRITTEN = {"nbgrader": {"solution": True, "grade": True, "points": 5, "grade_id": "w"}}
SOLVED = "### BEGIN SOLUTION\nSECRET\n### END SOLUTION"
HIDDEN = "### BEGIN HIDDEN TESTS\nSECRET\n### END HIDDEN TESTS"
SCHEME = "=== BEGIN MARK SCHEME ===\nSECRET\n=== END MARK SCHEME ==="
AWKWARD = [
    new_code_cell("def f():\n    # YOUR CODE HERE\n    return SECRET", metadata=ANSWER),
    new_code_cell("x = SECRET  \n# YOUR CODE HERE", metadata=ANSWER),
    new_markdown_cell("YOUR ANSWER HERE\n\nSECRET", metadata=WRITTEN),
    new_code_cell("def f():\n\t### BEGIN SOLUTION\n\tSECRET\n\t### END SOLUTION", metadata=ANSWER),
    new_code_cell(f"a\n{SOLVED}\nb\n{SOLVED}\n", metadata=ANSWER),
    new_code_cell(f"a\n{SOLVED}\nb".replace("\n", "\r\n"), metadata=ANSWER),
    new_code_cell("x = SECRET # BEGIN SOLUTION\ny = SECRET # END SOLUTION", metadata=ANSWER),
    new_code_cell(f"### BEGIN SOLUTION\n{HIDDEN}\n### END SOLUTION", metadata=ANSWER),
    new_code_cell(f"{HIDDEN}\nassert a\n{HIDDEN}"),
    new_code_cell(f"a\n### BEGIN HIDDEN TESTS\n{SOLVED}\n### END HIDDEN TESTS"),
    new_code_cell("", metadata=ANSWER),
    new_markdown_cell(f"Explain.\n{SCHEME}\nBe brief."),
    new_markdown_cell(f"Why?\n{SOLVED}\n{SCHEME}", metadata=WRITTEN),
]


def cleared(*cells):
    source = json.dumps(new_notebook(cells=list(cells))).encode()
    return nbformat.reads(student_version(source).decode(), 4)


@pytest.mark.parametrize("cell", AWKWARD, ids=range(len(AWKWARD)))
def test_an_awkward_cell_is_cleared_as_nbgrader_clears_it(cell):
    ours, theirs = cleared(cell), new_notebook(cells=[copy.deepcopy(cell)])
    solutions = ClearSolutions(enforce_metadata=False, code_stub={"python": CODE_STUB})
    others = (step(enforce_metadata=False) for step in (ClearHiddenTests, ClearMarkScheme))
    for step in (solutions, *others):
        theirs, _ = step.preprocess(theirs, {})
    assert ours.cells[0].source == theirs.cells[0].source and "SECRET" not in json.dumps(ours)
    if "nbgrader" in cell.metadata:
        assert ours.cells[0].metadata.nbgrader.checksum == compute_checksum(theirs.cells[0])
    assert cleared(*ours.cells) == ours and not is_answered(ours)


@pytest.mark.parametrize("text", ["### END SOLUTION", f"### BEGIN SOLUTION\n{SOLVED}", SCHEME[:30]])
def test_a_mark_without_its_partner_is_refused(text):
    with pytest.raises(ValueError, match="without its partner"):
        cleared(new_code_cell(text))


def test_a_picture_pasted_into_an_answer_goes_and_the_questions_stays():
    pictures = {"my graph.png": {"image/png": "ASKED"}, "image.png": {"image/png": "SECRET"}}
    text = "![](attachment:my%20graph.png)\nBEGIN SOLUTION\n![](attachment:image.png)\nEND SOLUTION"
    cell = cleared(new_markdown_cell(text, metadata=WRITTEN, attachments=pictures)).cells[0]
    assert list(cell.attachments) == ["my graph.png"]


@pytest.mark.parametrize("path", sources(), ids=lambda path: path.stem)
def test_a_blank_from_before_checksums_keeps_its_scaffolding_until_it_is_answered(path):
    blank = student_version(path.read_bytes())
    notebook = json.loads(blank)
    for cell in notebook["cells"]:
        cell["metadata"].get("nbgrader", {}).pop("checksum", None)
    assert student_version(json.dumps(notebook).encode()) == blank and not is_answered(notebook)
    answered = json.dumps(notebook).replace("    # YOUR CODE HERE", r"    # YOUR CODE HERE\n    1")
    assert is_answered(json.loads(answered))
