"""Running a submission, so that each test's mark depends on the student's answers alone."""

import re
import symtable
from collections.abc import Iterator
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat.v4 import new_output
from nbgrader.preprocessors import Execute
from nbgrader.utils import is_grade, is_locked
from traitlets import Integer

from lecture6.grading.rebuilding import source_notebook
from lecture6.homework.student import grade_id, without_regions

DIED = "The kernel died or hung in this cell. It may have run out of memory."
_NOT_RUN = "This cell was not run, because the kernel had died too often."
_NAMESPACES = "__import__('lecture6.grading.namespaces').grading.namespaces"


class RunTests(Execute):
    """nbgrader's own step, with the locked cells in a namespace of their own."""

    kernel_name: str
    restarts = Integer(
        0,
        help="How many cells may kill the kernel. Each fails, and the notebook is run again "
        "without it. With 0, such a notebook gets no score, since the machine may be at fault.",
    ).tag(config=True)

    def preprocess(self, nb: Any, resources: Any = None, km: Any = None) -> tuple[Any, Any]:
        source = [c for c in source_notebook(self, resources).cells if c.cell_type == "code"]
        self._answers = dict(_answers(source))
        # What the model answers use, they may also change, for a test to look at.
        self._shared = {w for c in source if not is_locked(c) for w in _words(c.source)}
        kernel = nb.metadata.get("kernelspec", {}).get("name")
        if not self.kernel_name and kernel not in KernelSpecManager().find_kernel_specs():
            self.kernel_name = "python3"
        self._fatal: list[int] = []
        while True:
            self._at: int | None = None
            try:
                return super().preprocess(nb, resources, km)
            except (DeadKernelError, CellTimeoutError):
                if not self.restarts or self._at is None:
                    raise
                self._fatal.append(self._at)

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> tuple[Any, Any]:
        if index == 0:
            shared = sorted(self._shared - {"marker"})
            self._silently(f"kept = {_NAMESPACES}.Namespaces(get_ipython(), {shared})")
        if cell.cell_type != "code":
            return cell, resources
        given_up = len(self._fatal) > self.restarts and index > self._fatal[-1]
        if index in self._fatal or given_up:
            said = _NOT_RUN if given_up else DIED
            cell.outputs = [new_output("error", ename="KernelDied", evalue=said, traceback=[said])]
            cell.execution_count = 0
            return cell, resources
        self._at = index
        if not is_locked(cell):
            return super().preprocess_cell(cell, resources, index)
        answers, binds = self._answers.get(grade_id(cell), []), sorted(_bound(cell.source))
        self._silently(f"kept.enter({answers}, {binds}, {is_grade(cell)})")
        super().preprocess_cell(cell, resources, index)
        visible = sorted(_words(without_regions(cell.source)))
        self._silently(f"kept.leave({visible}, {binds}, {is_grade(cell)})")
        if "marker" in _words(cell.source):  # it fails by raising, so a warning must cost nothing
            for output in (output for output in cell.outputs if output.output_type == "stream"):
                output.name = "stdout"
        return cell, resources

    def _silently(self, statement: str) -> None:
        """Run a statement of the module `namespaces`. If it fails, the notebook gets no score."""
        request = self.kc.execute(f"{_NAMESPACES}.{statement}", silent=True, stop_on_error=False)
        if (reply := self.wait_for_reply(request)) is None:
            raise CellTimeoutError("The kernel does not answer.")
        if (content := reply["content"])["status"] != "ok":
            raise RuntimeError(f"The kernel cannot run lecture6's tests: {content.get('evalue')}")


def _answers(source: list[Any]) -> Iterator[tuple[str, list[str]]]:
    """For each locked cell, the names that in the source were last set by an editable one."""
    names: set[str] = set()
    for cell in source:
        if is_locked(cell):
            yield grade_id(cell), sorted(names)
            if not is_grade(cell):
                names -= _bound(cell.source)
        else:
            names |= _bound(cell.source)


def _bound(code: str) -> set[str]:
    """The global names that a cell assigns, defines, imports or deletes."""
    try:
        table = symtable.symtable(TransformerManager().transform_cell(code), "<cell>", "exec")
    except SyntaxError:
        return set()
    return {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}


def _words(code: str) -> set[str]:
    return set(re.findall(r"\w+", code))
