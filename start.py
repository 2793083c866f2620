"""Install lecture6 into .venv and open the course. Needs only Python 3.11 or later.

python3 start.py [FLAGS]        open JupyterLab on your own copy; FLAGS go to JupyterLab
python3 start.py doctor         check the set-up, and print what to send to whoever helps you
python3 start.py test [FLAGS]   run the tests; --slow adds the slow ones, other FLAGS go to pytest
python3 start.py COMMAND ...    run a lecture6 command, such as new, publish, homework or grades
python3 start.py nbgrader ...   run nbgrader

A command first installs what it needs. From another folder, give the path of start.py.
On Windows, type py for python3.
"""

from __future__ import annotations

import hashlib
import os
import re
import signal
import subprocess
import sys
import sysconfig
import tempfile
import time
import venv
from pathlib import Path
from typing import BinaryIO

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
# Says what is installed: a checksum of the place, one of the project, and the extras.
STAMP = ENVIRONMENT / "lecture6-installed"
LOCK = ROOT / ".venv.lock"  # beside the environment, which an install may empty
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
VERSIONS = "versions.txt"  # the tested versions; tools/renew_versions.py writes it
LONGEST_ROOT = 97  # what Windows' limit of 260 characters leaves, after JupyterLab's deepest file
# The extra of pyproject.toml that a command needs.
EXTRAS = {"test": "test", "publish": "site"} | dict.fromkeys(
    ["homework", "nbgrader", "collect", "grades", "gradescope"], "homework"
)


def install(*extras: str) -> None:
    """Make the environment hold the project as it now is, with these extras and those it had."""
    # An environment does not survive being moved, so its place is part of the stamp.
    wanted = [hashlib.sha256(os.fsencode(ROOT)).hexdigest(), fingerprint()]
    if is_installed(wanted, extras):
        return
    check_machine()
    with LOCK.open("ab") as lock:
        if not take(lock):
            print("Another start.py is installing. Waiting for it to finish.", flush=True)
            while not take(lock):
                time.sleep(0.5)
        if not is_installed(wanted, extras):
            fill_environment(wanted, extras)


def is_installed(wanted: list[str], extras: tuple[str, ...]) -> bool:
    stamp = read_stamp() or []
    enough = set(extras) <= set(stamp[2:]) or "test" in stamp[2:]  # which includes the others
    return PYTHON.exists() and stamp[:2] == wanted and enough


def take(lock: BinaryIO) -> bool:
    """Whether the turn is ours. The system lets go when the file closes, however we end."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:  # some network drives have no locks, which must not stop a student
        return not isinstance(error, (BlockingIOError, PermissionError))
    return True


def fill_environment(wanted: list[str], extras: tuple[str, ...]) -> None:
    stamp = read_stamp()
    had = stamp[2:] if stamp else []
    # Start afresh if our own environment is damaged. One that someone else made is kept.
    damaged = stamp is not None and (stamp[:1] != wanted[:1] or not PYTHON.exists())
    if damaged or not PYTHON.exists():
        print(f"Making an environment in {ENVIRONMENT}", flush=True)
        venv.create(ENVIRONMENT, clear=damaged, symlinks=os.name != "nt")
    write_stamp("unfinished", "install", *had)  # so that an interrupted one is noticed
    # The project is copied in, not linked: Python skips a link's .pth file in an iCloud folder,
    # and on Windows misreads it if the path has an accent.
    for link in ENVIRONMENT.glob("**/site-packages/*lecture6*.pth"):
        link.unlink()
    print("Installing.", flush=True)
    if python("ensurepip", quiet=True):
        sys.exit("This Python has no pip. On Debian or Ubuntu: sudo apt install python3-venv")
    names = sorted({*had, *extras})
    brackets = f"[{','.join(names)}]" if names else ""
    if not with_uv(brackets) and not with_pip(brackets):
        if stamp and not damaged:  # with no network, say; what worked before must go on working
            write_stamp(*stamp)
        sys.exit("The install failed; pip says why above. Mend that, and run this again.")
    write_stamp(*wanted, *names)


def read_stamp() -> list[str] | None:
    try:
        return re.findall(r"\w+", STAMP.read_text(encoding="utf-8"))
    except FileNotFoundError:
        return None


def write_stamp(*words: str) -> None:
    STAMP.write_text(" ".join(words), encoding="utf-8")


def with_uv(extras: str) -> bool:
    """uv installs in a tenth of pip's time. It does not read pip's settings, so it may fail."""
    if python("pip", "install", "--quiet", "-c", VERSIONS, "uv"):
        return False
    command = ["uv", "pip", "install", "--python", str(PYTHON), "-c", VERSIONS]
    # Of pip's settings, the index must carry over, or a campus mirror would be passed by.
    settings = pip_settings()
    index = settings.get("index-url")
    variables = {"UV_SYSTEM_CERTS": "1"} | ({"UV_DEFAULT_INDEX": index} if index else {})
    if "no-index" in settings or "proxy" in settings:  # uv would wait for a network that is shut
        return False
    project = ["--no-build-isolation-package", "lecture6", "--reinstall-package", "lecture6"]
    steps = [["hatchling"], [*project, "." + extras]]
    return not any(python(*command, *step, variables=variables) for step in steps)


def pip_settings() -> dict[str, str]:
    """What `pip install` would use. Variables such as PIP_INDEX_URL beat the files."""
    listed = subprocess.run([PYTHON, "-P", "-m", "pip", "config", "list"], capture_output=True)
    return {
        name: value
        for section in ("global", "install", ":env:")
        for name, value in re.findall(rf"(?m)^{section}\.(.+?)='(.+)'", os.fsdecode(listed.stdout))
    }


def with_pip(extras: str) -> bool:
    """Slower, but it works wherever the student's own pip does."""
    print("Using pip, which takes a minute or two.", flush=True)
    command = ["pip", "install", "--no-compile", "-c", VERSIONS]
    # We build the wheel ourselves, so that a changed project can be installed with no network.
    with tempfile.TemporaryDirectory() as folder:
        if python(*command, "hatchling") or python("hatchling", "build", "-twheel", "-d", folder):
            return False
        [wheel] = map(str, Path(folder).glob("*.whl"))
        # pip would keep an older copy that has the same version number.
        steps = [[wheel + extras], ["--force-reinstall", "--no-deps", wheel]]
        return not any(python(*command, *step) for step in steps)


def python(*arguments: str, quiet: bool = False, variables: dict[str, str] | None = None) -> int:
    """Run a module in the environment, and return its exit code."""
    output = subprocess.DEVNULL if quiet else None
    environment = {**(variables or {}), **os.environ}
    command = [str(PYTHON), "-P", "-m", *arguments]
    return subprocess.call(command, cwd=ROOT, env=environment, stdout=output)


def fingerprint() -> str:
    """A checksum of all that gets installed, so that a `git pull` or an edit is noticed."""
    paths = [ROOT / "pyproject.toml", ROOT / VERSIONS]
    paths += sorted(path for name in ("lecture6", "notebooks") for path in (ROOT / name).rglob("*"))
    digest = hashlib.sha256()
    for path in paths:
        parts = path.relative_to(ROOT).parts
        if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in parts):
            digest.update(ascii(parts).encode() + path.read_bytes())
    return digest.hexdigest()


def check_machine() -> None:
    """On Windows, stop before an install that would fail halfway."""
    if sysconfig.get_platform() == "win-arm64" and sys.version_info < (3, 12):
        sys.exit("On Windows with an Arm processor, lecture6 needs Python 3.12 or later.")
    if len(str(ROOT)) > LONGEST_ROOT and not has_long_paths():
        sys.exit(
            f"This folder's path has {len(str(ROOT))} characters, and Windows leaves room for "
            f"{LONGEST_ROOT}. Move the folder somewhere shorter, such as C:\\lecture6."
        )


def has_long_paths() -> bool:
    """Whether this system has no limit of 260 characters: Windows can be set to lift it."""
    if sys.platform != "win32":
        return True
    import winreg

    key = r"SYSTEM\CurrentControlSet\Control\FileSystem"
    try:
        with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, key) as opened:
            return bool(winreg.QueryValueEx(opened, "LongPathsEnabled")[0])
    except OSError:
        return False


def run(*arguments: str, folder: Path | None = None) -> int:
    """Run a module in the environment, and leave Ctrl-C to it."""
    path = os.pathsep.join([str(PYTHON.parent), os.environ.get("PATH", "")])
    command = [str(PYTHON), "-P", "-m", *arguments]
    child = subprocess.Popen(command, cwd=folder, env={**os.environ, "PATH": path})
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    return child.wait()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python meets
        sys.exit(f"lecture6 needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if not arguments or arguments[0].startswith("-"):
        arguments = ["lab", str(ROOT / "my-course"), *arguments]
    elif arguments == ["doctor"]:
        arguments = ["doctor", str(ROOT / "my-course")]
    command, *rest = arguments
    install(*EXTRAS.get(command, "").split())
    if command == "test":
        return run("pytest", "--nbval", "--nbval-current-env", "-n", "2", *rest, folder=ROOT)
    return run(*arguments) if command == "nbgrader" else run("lecture6", *arguments)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("\nInterrupted. Run this again to install from the start.")
