"""Starting JupyterLab with the course's settings, which add to the site's and the user's own."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import quote

from lecture6._support.writing import write_whole
from lecture6.course.manifest import checksum

# These make jupyterlab-deck work in today's JupyterLab: they turn off the news prompt, which
# covers the deck's arrows, and windowing, which hides slides, and bind the arrow keys.
SETTINGS = Path(__file__).parents[1] / "lab_settings"
# After a matrix product, NumPy's idle threads spin for longer than a frame, and so take the cores
# that the browser needs. With this they rest after 2¹⁸ cycles, which does not slow training.
VARIABLES = {"OPENBLAS_THREAD_TIMEOUT": "18"}
_SHORTCUTS = "@jupyterlab/shortcuts-extension:shortcuts"
# Jupyter's other names for the settings that we give.
_ALIASES = {
    "--notebook-dir": "--ServerApp.root_dir",
    "--ServerApp.notebook_dir": "--ServerApp.root_dir",
    "--NotebookApp.notebook_dir": "--ServerApp.root_dir",
    "--ServerApp.default_url": "--LabApp.default_url",
}


def server_command(module: str, flags: list[str], ours: dict[str, str] | None = None) -> list[str]:
    """The command that runs a Jupyter server with our settings. The user's `flags` win."""
    settings = {
        "--ContentsManager.pre_save_hook": "lecture6.saving.pre_save_hook",
        "--ServerApp.kernel_websocket_connection_class": "lecture6.connection.Immediate",
        "--LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "--LabApp.app_settings_dir": str(settings_folder()),
        "--LabServerApp.extra_labextensions_path": str(SETTINGS),  # Run All keeps your place
    } | (ours or {})
    given = _names(flags)  # Jupyter refuses a setting that is given twice
    kept = [f"{name}={value}" for name, value in settings.items() if name not in given]
    # Without -P, a student's own random.py would be imported in place of Python's.
    return [sys.executable, "-P", "-m", module, *kept, *flags]


def lab_command(folder: Path, flags: list[str]) -> list[str]:
    """The command that opens the first lesson in `folder`. Later flags go to JupyterLab."""
    ours = {"--ServerApp.root_dir": str(folder)}
    first = first_lesson(folder)
    if first and "--ServerApp.root_dir" not in _names(flags):
        ours["--LabApp.default_url"] = f"/lab/tree/{quote(first.relative_to(folder).as_posix())}"
    return server_command("jupyterlab", flags, ours)


def first_lesson(folder: Path) -> Path | None:
    """The notebook to open, which is in a folder such as week1/ if none is at the top."""
    patterns = ("[!.]*/" * depth + "*.ipynb" for depth in range(3))
    return next((path for pattern in patterns for path in sorted(folder.glob(pattern))), None)


def settings_folder() -> Path:
    """JupyterLab reads just one folder of settings, so make one with the site's and ours."""
    from jupyter_core.paths import jupyter_runtime_dir

    site = app_folder() / "settings"
    paths = [path for path in sorted(site.rglob("*")) if path.suffix in (".json", ".json5")]
    if not paths:
        return SETTINGS
    try:
        files = {path.relative_to(site).as_posix(): path.read_bytes() for path in paths}
        files["overrides.json5"] = _merged_overrides(files)  # JupyterLab reads this one last
        merged = Path(jupyter_runtime_dir()) / f"lecture6-{checksum(repr(files).encode())[:12]}"
        for name, content in files.items():
            write_whole(merged / name, content)
    except (OSError, ValueError) as error:  # a full disk must not lock a student out
        print(f"lecture6: starting without the slides' settings: {error}", file=sys.stderr)
        return site
    return merged


def app_folder() -> Path:
    """JupyterLab's own folder. Importing JupyterLab to ask would be most of a start's work."""
    usual = Path(sys.prefix, "share/jupyter/lab")
    in_venv = sys.prefix != sys.base_prefix and (usual / "static").is_dir()
    if in_venv and "JUPYTERLAB_DIR" not in os.environ:
        return usual.resolve()
    from jupyterlab.commands import get_app_dir

    return Path(get_app_dir())


def _merged_overrides(files: dict[str, bytes]) -> bytes:
    """Our overrides and then the site's, in JupyterLab's order. Lists of shortcuts are joined."""
    import json5

    merged: dict[str, Any] = json.loads((SETTINGS / "overrides.json").read_bytes())
    ours = merged[_SHORTCUTS]["shortcuts"]
    for name in sorted(name for name in files if name.startswith("overrides.")):
        for plugin, values in json5.loads(files[name].decode()).items():
            merged[plugin] = merged.get(plugin, {}) | values
    theirs = [shortcut for shortcut in merged[_SHORTCUTS]["shortcuts"] if shortcut not in ours]
    merged[_SHORTCUTS]["shortcuts"] = ours + theirs
    return json.dumps(merged).encode()


def run_server(command: list[str]) -> NoReturn:
    """Become the server, so that Ctrl-C and a hub's signals reach it and nothing else."""
    for name, value in VARIABLES.items():
        os.environ.setdefault(name, value)
    sys.stdout.flush()
    if os.name == "posix":
        os.execv(command[0], command)
    # Windows cannot replace a process, so stay, and leave Ctrl-C to the server.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def _names(flags: list[str]) -> set[str]:
    names = (flag.partition("=")[0] for flag in flags)
    return {_ALIASES.get(name, name) for name in names}
