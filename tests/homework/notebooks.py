"""Running a homework in this process, as a student or the grader does, with one answer changed.

`python -m tests.homework.notebooks` stores the built-in homework's recordings afresh.
"""

import ast
import contextlib
import copy
import io
import json
import linecache
import re
import warnings
from functools import cache
from pathlib import Path

import nbformat

from lecture6.grading.folder import TEMPLATE
from lecture6.homework import release
from lecture6.homework.marking import Marker, NotYet
from lecture6.homework.recording import played_back
from lecture6.homework.student import sources, without_regions

SOURCES = {path.name[:3]: path for path in sources()} | {"new": TEMPLATE}
SAMPLES = Path(__file__).parents[1] / "samples" / "homework"


def execute(code, names, out=None):
    if isinstance(code, str):
        file = f"<cell {hash(code)}>"  # so that mistakes can be made in an answer's text
        linecache.cache[file] = len(code), None, code.splitlines(keepends=True), file
        code = compile(code, file, "exec")
    with contextlib.redirect_stdout(out or io.StringIO()), warnings.catch_warnings(action="ignore"):
        exec(code, names)


@cache
def cells(hw):
    found = (cell for cell in nbformat.read(SOURCES[hw], 4).cells if cell.cell_type == "code")
    return {cell.metadata.nbgrader.grade_id: cell for cell in found}


@cache
def solved(hw):
    """The source's names, after all its cells but the tests that record nothing."""
    names = {"__name__": "__main__"}
    for cell in cells(hw).values():
        if not cell.metadata.nbgrader.grade or "marker.record" in cell.source:
            execute(cell.source, names)
    return names


@cache
def released(hw):
    """Each code cell's text, as students get it and as it is graded."""
    texts = {name: (cell.source, cell.source) for name, cell in cells(hw).items()}
    for cell, *both in release.versions([*cells(hw).values()], solved(hw)["marker"].recorded):
        texts[cell.metadata.nbgrader.grade_id] = both
    return {name: (without_regions(shown, ""), graded) for name, (shown, graded) in texts.items()}


def recorded(hw, name, graded=False):
    """The exercise that a test cell holds."""
    return played_back(re.search(r'marker.check\(\w+, "(.*)"', released(hw)[name][graded])[1])


def answer(hw, name):
    return cells(hw)[f"{name}_answer"].source


def question_cell(hw, name):
    return list(cells(hw))[list(cells(hw)).index(name) - 2]


def verdict(hw, name, code, graded=True, student="example"):
    """The id of the mistake that the exercise's test names in this answer, or None."""
    asked = released(hw)[question_cell(hw, name)][graded]
    steps = [asked if "marker.ask" in asked else "", code, released(hw)[name][graded]]
    return first_failure(hw, steps, student)[1]


def first_failure(hw, steps, student="example"):
    """The number of the first step that fails, and its mistake's id; or None twice."""
    names = solved(hw)
    before, names["marker"] = dict(names), Marker()
    names["marker"].student = student
    try:
        for number, step in enumerate(steps):
            try:
                execute(step, names)
            except NotYet as failure:
                return number, failure.mistake
        return None, None
    finally:
        names.clear()
        names.update(before)


def who_catches(hw, name, code):
    """ "student", "grader" or None. The grader also runs all that the student does."""
    shown, graded = released(hw)[name]
    hidden = "".join(re.findall(r"(?s)### BEGIN HIDDEN.*", graded))
    return {1: "student", 2: "grader", None: None}[first_failure(hw, [code, shown, hidden])[0]]


def format_1(hw):
    """The source notebook with the code that it had in format 1. The cells' ids were the same."""
    notebook = nbformat.read(SOURCES[hw], 4)
    notebook.metadata.lecture6.homework_version = 1
    texts = json.loads((SAMPLES / f"{SOURCES[hw].stem}-v1.json").read_bytes())
    for cell, text in zip((c for c in notebook.cells if c.cell_type == "code"), texts, strict=True):
        cell.source = text
    return notebook


OTHER = {
    ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Div, ast.Div: ast.Mult, ast.Pow: ast.Mult,
    ast.And: ast.Or, ast.Or: ast.And, ast.Eq: ast.NotEq, ast.NotEq: ast.Eq, ast.Gt: ast.GtE,
    ast.GtE: ast.Gt, ast.In: ast.NotIn, ast.NotIn: ast.In, ast.USub: ast.UAdd,
}  # fmt: skip


def changes(node):
    """Each small change to one node: what it would become."""

    def but(**fields):
        changed = copy.copy(node)
        vars(changed).update(fields)
        return changed

    if isinstance(node, ast.Assign | ast.AugAssign | ast.Return | ast.Expr):
        yield ast.Pass()
    if type(getattr(node, "op", None)) in OTHER:
        yield but(op=OTHER[type(node.op)]())
    match node:
        case ast.Compare(ops=[op]) if type(op) in OTHER:
            yield but(ops=[OTHER[type(op)]()])
        case ast.BinOp(left=left) | ast.BoolOp(values=[left, *_]):
            yield left
        case ast.IfExp():
            yield from (node.body, node.orelse)
        case ast.Set(elts=items):
            yield from (but(elts=[i for i in items if i is not gone]) for gone in items)
        case ast.Constant(value=bool(value)):
            yield but(value=not value)
        case ast.Constant(value=int(value) | float(value)):
            yield but(value=value + 1)
        case ast.Call(func=ast.Attribute(attr="permutation"), args=[size]):
            yield ast.parse(f"np.arange({ast.unparse(size)})", mode="eval").body
        case ast.Call(args=[first, *_]) if not isinstance(first, ast.Starred):
            yield first


def mutants(code):
    """The function with one change, for each change to each statement: (the new line, the code)."""
    tree = ast.parse(code)
    del tree.body[0].body[0]  # its docstring
    lines, seen = ast.unparse(tree).splitlines(), set()
    for target in ast.walk(tree):
        for new in changes(target):
            mutant = ast.unparse(copy.deepcopy(tree, {id(target): new}))
            pairs = zip(lines, mutant.splitlines(), strict=False)
            old, line = next(((a, b) for a, b in pairs if a != b), (None, None))
            if old and mutant not in seen:
                seen.add(mutant)
                yield f"{old.strip()} → pass" if line.strip() == "pass" else line.strip(), mutant


if __name__ == "__main__":
    stored = {}
    for path in sources():
        source = json.loads(path.read_bytes())["cells"]
        made = release.record(source, path.parent)
        stored[release.code_checksum(source)] = [one | {"hidden": ""} for one in made]
    release.STORED.write_text(json.dumps(stored, indent=1) + "\n", "utf-8")
