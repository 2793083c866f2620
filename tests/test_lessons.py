"""What holds for every lesson's notebook. What each one claims is tested with its explorers."""

import ast
import json
import random
import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import lecture6
from tests.released.describe import PATHS

ROOT = Path(__file__).parents[1]
NOTEBOOKS = sorted(ROOT.glob("notebooks/[0-9]*.ipynb"))
LESSONS = [path for path in NOTEBOOKS if 1 <= int(path.name[:2]) <= 11]
DOCUMENTED = {f"lecture6.{path}" for path in PATHS} | {"lecture6"}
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


def printed(cell):
    """A stream may arrive in any number of pieces."""
    return "".join(o.get("text") or o.get("data", {}).get("text/plain", "") for o in cell.outputs)


@pytest.mark.slow
@each(NOTEBOOKS)
def test_after_run_all_each_cell_prints_the_same_in_any_order(path, tmp_path):
    code = sources(path, "code")
    forward = list(range(len(code)))
    order = forward + forward[::-1] + random.Random(0).sample(forward, len(code))
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code[i]) for i in order])
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    for index, cell in zip(order, notebook.cells, strict=True):
        assert printed(cell) == printed(notebook.cells[index]), cell.source
