"""Keeps the tests' names apart from the student's. This runs in the kernel, during grading.

Otherwise `for marker in "ox"` or `sum = 0` in a student's cell would break the tests, and a
hidden test's `solution` would replace a student's helper of that name.
"""

import builtins
import copy
import os
from collections.abc import Collection
from contextlib import suppress
from types import ModuleType
from typing import Any


class _Fallback(dict[str, Any]):
    """Python's built-in names, and after them the student's."""

    def __init__(self, student: dict[str, Any]) -> None:
        super().__init__(vars(builtins))
        self.student = student

    def __missing__(self, name: str) -> Any:
        return self.student[name]


class Namespaces:
    """Locked cells run between `enter` and `leave`, in a module of their own.

    The student gets copies of the data that they define, except of the `shared` names.
    """

    def __init__(self, shell: Any, shared: Collection[str]) -> None:
        self.shell, self.shared, self.folder = shell, shared, os.getcwd()
        self.student, self.tests = shell.user_module, ModuleType("__main__")
        vars(self.tests).update(shell.user_ns_hidden, __builtins__=_Fallback(vars(self.student)))
        self.given: dict[str, Any] = {}
        self.before: set[str] = set()

    def enter(self, answers: Collection[str], binds: Collection[str], is_test: bool) -> None:
        """Before a locked cell that `binds` some names. `answers` are the student's to define."""
        ours, theirs = vars(self.tests), vars(self.student)
        for name in answers:
            ours.pop(name, None)
        ours.update({name: theirs[name] for name in answers if name in theirs})
        self.before = set(ours)
        os.chdir(self.folder)
        self.shell.ast_node_interactivity = "last_expr"  # nbgrader takes a result for a mark
        if is_test and set(answers) & set(binds):
            # The test swaps an answer, to see that another calls it, so it must run beside them.
            theirs.update({name: value for name, value in ours.items() if name[0] != "_"})
            for name in binds:
                ours.pop(name, None)
        else:
            self._use(self.tests)

    def leave(self, visible: Collection[str], binds: Collection[str], is_test: bool) -> None:
        """Give the student what the cell's `visible` part names. A test replaces none of theirs."""
        ours, theirs = vars(self.tests), vars(self.student)
        if self.shell.user_module is self.student:
            return
        self._use(self.student)
        new = set() if is_test else {*binds, *(ours.keys() - self.before)}
        for name in ours.keys() & {*visible, *new}:
            if name in new or name not in theirs or theirs[name] is self.given.get(name):
                theirs[name] = self.given[name] = ours[name]
                if name not in self.shared:
                    with suppress(Exception):  # a module, say, cannot be copied
                        theirs[name] = self.given[name] = copy.deepcopy(ours[name])

    def _use(self, module: ModuleType) -> None:
        self.shell.user_module, self.shell.user_ns = module, vars(module)
