"""Running a homework's source notebook in this process, with one answer changed."""

import ast
import contextlib
import copy
import io
import linecache
import warnings
from functools import cache
from pathlib import Path

import nbformat

import lecture6
from lecture6.homework.marking import NotYet
from lecture6.homework.student import sources

SOURCES = {path.name[:3]: path for path in sources()}
SOURCES["new"] = Path(lecture6.__file__).parent / "grading" / "template.ipynb"


def execute(code, names, out=None):
    file = f"<cell {hash(code)}>"  # so that a hidden test can read its own solution's text
    linecache.cache[file] = len(code), None, code.splitlines(keepends=True), file
    with contextlib.redirect_stdout(out or io.StringIO()), warnings.catch_warnings(action="ignore"):
        exec(compile(code, file, "exec"), names)


@cache
def cells(hw):
    found = (cell for cell in nbformat.read(SOURCES[hw], 4).cells if cell.cell_type == "code")
    return {cell.metadata.nbgrader.grade_id: cell for cell in found}


@cache
def solved(hw):
    """The notebook's names, after all its cells but the tests."""
    names = {"__name__": "__main__"}
    for cell in cells(hw).values():
        if not cell.metadata.nbgrader.grade:
            execute(cell.source, names)
    return names


def answer(hw, name):
    return cells(hw)[f"{name}_answer"].source


def verdict(hw, name, code):
    """The id of the mistake that the exercise's test names in this answer, or None."""
    names = solved(hw)
    before = dict(names)
    try:
        execute(code, names)
        execute(cells(hw)[name].source, names)
    except NotYet as failure:
        return failure.mistake
    finally:
        names.clear()
        names.update(before)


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
        case ast.Call(args=[first, *_]):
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
