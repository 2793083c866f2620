"""What holds for every lesson's notebook. What each one claims is tested with its explorers."""

import ast
import json
import random
import re
from functools import cache
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import lecture6
from lecture6.authoring import Trainer
from tests.released.describe import PATHS
from tests.released.test_released import pinned
from tools.lesson_length import LESSONS as WITH_CORES
from tools.lesson_length import cells_of, core_of, length, total

ROOT = Path(__file__).parents[1]
NOTEBOOKS = sorted(ROOT.glob("notebooks/[0-9]*.ipynb"))
LESSONS = [path for path in NOTEBOOKS if 1 <= int(path.name[:2]) <= 11]
DOCUMENTED = {f"lecture6.{path}" for path in PATHS} | {"lecture6", "lecture6.authoring"}
DOCUMENTED |= {f"lecture6.{name}" for name in lecture6.__all__}


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


def sources(path, kind):
    cells = json.loads(path.read_bytes())["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == kind]


@each(NOTEBOOKS)
def test_it_reads_without_a_kernel(path):
    text = path.read_text("utf-8")
    notebook = json.loads(text)
    outputs = [output for cell in notebook["cells"] for output in cell.get("outputs", [])]
    pictures = [o for o in outputs if "image/png" in o.get("data", {})]
    assert pictures or path.stem == "12_practice"
    assert all(o["metadata"]["image/png"]["alt"] for o in pictures)
    assert not any(o["output_type"] == "error" or o.get("name") == "stderr" for o in outputs)
    assert "widget-view" not in text and "widgets" not in notebook["metadata"]
    assert len(text) < 900_000
    assert not re.search(r"/tmp/|/root/|/home/|/work/", re.sub(r'"image/png": ".*"', "", text))
    for link in re.findall(r"\]\((\w+\.ipynb)", text):
        assert (path.parent / link).exists(), link


@each(NOTEBOOKS)
def test_it_imports_only_documented_names(path):
    for node in (n for code in sources(path, "code") for n in ast.walk(ast.parse(code))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("lecture6"):
            assert node.module in DOCUMENTED
            if node.module == "lecture6":
                assert {alias.name for alias in node.names} <= set(lecture6.__all__)
        elif isinstance(node, ast.Attribute):
            assert not re.match("_[a-z]", node.attr)


@each(LESSONS)
def test_it_links_to_the_glossary_and_ends_with_reading_and_the_package(path):
    prose = sources(path, "markdown")
    assert "(glossary.ipynb" in prose[0]
    ending = "\n".join(prose).partition("Further reading")[2]
    assert "Jurafsky" in ending
    files = re.findall(r"lecture6/[\w/]+\.py", ending)
    assert files and all((ROOT / file).is_file() for file in files)


@cache
def lengths(path):
    """Of the core, and of the whole lesson."""
    return length(core_of(path)), length(cells_of(path))


def test_the_cores_fit_in_two_hours_and_the_whole_lessons_keep_to_their_length():
    cores, wholes = (total(part) for part in zip(*map(lengths, WITH_CORES), strict=True))
    assert len(WITH_CORES) == 9
    assert cores.words <= 5000
    assert cores.explorers <= 12
    assert cores.predictions + cores.exercises <= 20
    assert cores.minutes <= 120
    assert wholes.words <= 14_000


@each(WITH_CORES)
def test_its_core_ends_once_with_a_recap_and_a_link_to_the_next_lesson(path):
    cells, core = cells_of(path), core_of(path)
    assert [cell for cell in cells if "end-of-core" in cell.metadata.get("tags", [])] == core[-1:]
    assert core[-1].source.startswith("## Recap")
    assert cells[len(core)].source.startswith("## Going further")
    following = NOTEBOOKS[NOTEBOOKS.index(path) + 1]
    text, target = re.search(r"\*\*Next:\*\*.*?\[(.*?)\]\((.*?)\)", core[-1].source).groups()
    assert target == following.name
    if following in WITH_CORES:
        assert sources(following, "markdown")[0].startswith(f"# {text}\n")


@each(LESSONS)
def test_it_takes_as_long_as_it_says(path):
    core, whole = (part.minutes for part in lengths(path))
    stated = re.findall(r"takes about (\d+) minutes", "\n".join(sources(path, "markdown")))
    expected = [core, whole - core] if path in WITH_CORES else [whole]
    assert list(map(int, stated)) == pytest.approx(expected, rel=0.1, abs=2)


def test_the_opening_page_gives_each_lessons_question_and_the_time_of_the_longer_path():
    prose = "\n".join(sources(NOTEBOOKS[0], "markdown"))
    for path in WITH_CORES:
        question = sources(path, "markdown")[0].splitlines()[0].split(". ", 1)[1]
        assert f"({path.name}) | {question} |" in prose
    hours = sum(lengths(path)[1].minutes for path in WITH_CORES) / 60
    assert float(re.search(r"about (\d+) hours in all", prose)[1]) == pytest.approx(hours, rel=0.1)


def test_someone_who_comes_back_can_run_the_progress_cell_alone():
    (code,) = [code for code in sources(NOTEBOOKS[0], "code") if "progress()" in code]
    *imports, last = code.splitlines()
    exec("\n".join(imports), names := {})
    assert "exercises" in repr(eval(last, names))


def test_every_released_explorer_and_exercise_has_a_place():
    code = "\n".join(code for path in NOTEBOOKS for code in sources(path, "code"))
    shown = set(re.findall(r"\bexplore\.(\w+)\(", code))
    assert {name for name, _ in pinned("explorers")} <= shown
    assert {name for name, _ in pinned("exercises")} <= set(re.findall(r'check\("(\w+)"', code))


def untrained(code):
    """The explorers that the code opens with at most one step of their training done."""
    for call in ast.walk(ast.parse(code)):
        if isinstance(call, ast.Call) and ast.unparse(call.func).startswith("explore."):
            kind = getattr(lecture6.explore, call.func.attr)
            given = [ast.literal_eval(k.value) for k in call.keywords if k.arg == "steps"]
            if issubclass(kind, Trainer) and max(given or [kind.steps.default]) <= 1:
                yield call.func.attr


@each(LESSONS)
def test_an_explorer_that_is_stored_at_its_start_is_also_stored_finished(path):
    reveals = [cell for cell in cells_of(path) if "finished" in cell.metadata]
    for cell in reveals:
        assert cell.metadata.finished not in sources(path, "code")
        assert cell.attachments["finished.png"]["image/png"]
        assert re.search(r"<details>.*!\[.+\]\(attachment:.*</details>", cell.source, re.DOTALL)
    finished = re.findall(r"explore\.(\w+)", " ".join(cell.metadata.finished for cell in reveals))
    trained = "word_neighbours"  # it opens on the package's trained network
    assert set(untrained("\n".join(sources(path, "code")))) <= {*finished, trained}


def test_the_glossary_sends_the_reader_to_lessons_that_use_each_term():
    terms = sources(ROOT / "notebooks/glossary.ipynb", "markdown")[-1]
    entries = re.findall(r"^- \*\*(.+?)\*\* \((.+?ipynb\))\)\. ", terms, re.MULTILINE)
    assert len(entries) == terms.count("\n- ")
    astray, read = [], cache(cells_of)
    for term, links in entries:
        names = re.findall(r"\w[^,()]*\w", re.sub(r"\$.*?\$", "", term.lower()))
        for number, file in re.findall(r"\[(\d+)\]\((.+?)\)", links):
            text = " ".join(cell.source for cell in read(ROOT / "notebooks" / file))
            used = any(name in text.lower().replace("*", "").replace("_", " ") for name in names)
            if int(file[:2]) != int(number) or not used:
                astray.append((term, file))
    assert not astray


def printed(cell):
    """A stream may arrive in any number of pieces."""
    return "".join(o.get("text") or o.get("data", {}).get("text/plain", "") for o in cell.outputs)


@pytest.mark.slow
@each(NOTEBOOKS)
def test_it_runs_core_first_and_then_each_cell_prints_the_same_in_any_order(path, tmp_path):
    """The kernel is fresh, so a core that needed any later cell would raise an error."""
    code = sources(path, "code")
    forward = list(range(len(code)))
    order = forward + forward[::-1] + random.Random(0).sample(forward, len(code))
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code[i]) for i in order])
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    for index, cell in zip(order, notebook.cells, strict=True):
        assert printed(cell) == printed(notebook.cells[index]), cell.source
