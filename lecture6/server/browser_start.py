"""Starting JupyterLite's kernel without the imports that nothing there uses.

A browser compiles every module at every start. course/live/worker.js runs this file by its path,
since to import it would load all of lecture6 first.
"""

import sys
from importlib import import_module
from importlib.util import LazyLoader, find_spec, module_from_spec
from types import ModuleType
from typing import Any

_TERMINAL = "IPython.terminal.embed"


def start() -> None:
    """Make the kernel, and load NumPy."""
    # IPython imports its whole terminal program for the sake of one function.
    stand_in = sys.modules[_TERMINAL] = ModuleType(_TERMINAL)
    vars(stand_in)["embed"] = _embed
    import_module("IPython")
    del sys.modules[_TERMINAL]
    import_module("pyodide_kernel")
    for name in ("f2py", "testing"):  # SciPy copies all of NumPy's names, which would load these
        _load_when_used(import_module("numpy"), name)


def _embed(**options: Any) -> Any:
    return import_module(_TERMINAL).embed(**options)


def _load_when_used(package: ModuleType, name: str) -> None:
    spec = find_spec(f"{package.__name__}.{name}")
    if spec and spec.loader and spec.name not in sys.modules:
        spec.loader = LazyLoader(spec.loader)
        module = sys.modules[spec.name] = module_from_spec(spec)
        spec.loader.exec_module(module)
        setattr(package, name, module)
