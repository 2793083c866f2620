"""Write versions.txt with the newest versions that pyproject.toml allows and that have wheels.

python -m tools.renew_versions [--keep]     --keep changes only what it must

A package with no wheel for one platform is held back on all, so that everyone gets what we test.
"""

import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any

from packaging import tags
from packaging.markers import Marker
from packaging.utils import parse_wheel_filename

ROOT = Path(__file__).parents[1]
VERSIONS = ROOT / "versions.txt"
UNIVERSAL = ["--universal", "--python-version=3.11"]
GLIBC = [
    "manylinux1",
    "manylinux2010",
    "manylinux2014",
    *(f"manylinux_2_{minor}" for minor in range(5, 29)),
]
# What docs/starting.md promises. By uv's name: the system, the machine, and the wheels that fit.
PLATFORMS = {
    "x86_64-manylinux_2_28": ("Linux", "x86_64", [f"{libc}_x86_64" for libc in GLIBC]),
    "aarch64-manylinux_2_28": ("Linux", "aarch64", [f"{libc}_aarch64" for libc in GLIBC]),
    "x86_64-apple-darwin": ("Darwin", "x86_64", [*tags.mac_platforms((13, 0), "x86_64")]),
    "aarch64-apple-darwin": ("Darwin", "arm64", [*tags.mac_platforms((13, 0), "arm64")]),
    "x86_64-pc-windows-msvc": ("Windows", "AMD64", ["win_amd64"]),
    "aarch64-pc-windows-msvc": ("Windows", "ARM64", ["win_arm64"]),
}
TARGETS = [(platform, minor) for platform in PLATFORMS for minor in range(11, 16)]
TARGETS.remove(("aarch64-pc-windows-msvc", 11))  # no version of PyYAML has a wheel for it


def renew(text: str) -> str:
    """A new versions.txt, which keeps the versions in `text` wherever they will do."""
    limits: set[str] = set()
    while lacking := without_wheels(published(text := resolve(UNIVERSAL, text, limits))):
        (platform, minor), names = min(lacking.items())
        print(f"{platform}, Python 3.{minor}, has no wheel of {', '.join(names)}.", flush=True)
        target = [f"--python-platform={platform}", f"--python-version=3.{minor}"]
        others = pins(resolve([*target, "--only-binary=:all:"], text, limits)) - pins(text)
        new = {f"{name}<={version}" for name, version in others if name in dict(pins(text))}
        if new <= limits:
            sys.exit("No older version mends that.")
        limits |= new
    return text


def resolve(options: list[str], preferred: str, limits: set[str]) -> str:
    """Versions of all that the project needs, within the limits."""
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "versions.txt")
        output.write_text(preferred, "utf-8")  # uv prefers what it finds there
        project = ["pyproject.toml", "--extra=install", "--extra=test", "--extra=lint"]
        _compile([*project, *options, f"--output-file={output}", "-c", "-"], "\n".join(limits))
        return output.read_text("utf-8")


def published(text: str) -> list[dict[str, Any]]:
    """Each version in `text`, with its marker and the wheels that the index has, as in PEP 751."""
    lock = _compile(["-", *UNIVERSAL, "--no-deps", "--format=pylock.toml"], text)
    return tomllib.loads(lock)["packages"]


def without_wheels(packages: list[dict[str, Any]]) -> dict[tuple[str, int], list[str]]:
    """The packages that would need a compiler, for each target that has any."""
    lacking: dict[tuple[str, int], list[str]] = {}
    usable = {target: _tags(*target) for target in TARGETS}
    for package in packages:
        wheels = package.get("wheels", [])
        files = [wheel.get("name") or wheel["url"].rpartition("/")[2] for wheel in wheels]
        built = {tag for file in files for tag in parse_wheel_filename(file)[3]}
        for target in TARGETS:
            needed = "marker" not in package or Marker(package["marker"]).evaluate(_facts(*target))
            if needed and not built & usable[target]:
                lacking.setdefault(target, []).append(package["name"])
    return lacking


def pins(text: str) -> set[tuple[str, str]]:
    """Each (name, version)."""
    return set(re.findall(r"^([\w.-]+)==(\S+)", text, re.M))


def _tags(platform: str, minor: int) -> set[tags.Tag]:
    python, platforms = f"cp3{minor}", PLATFORMS[platform][2]
    compiled = tags.cpython_tags((3, minor), [python], platforms)
    return {*compiled, *tags.compatible_tags((3, minor), python, platforms)}


def _facts(platform: str, minor: int) -> dict[str, str]:
    """What a marker may ask about a target."""
    system, machine, _ = PLATFORMS[platform]
    return {
        "os_name": "nt" if system == "Windows" else "posix",
        "sys_platform": "win32" if system == "Windows" else system.lower(),
        "platform_system": system,
        "platform_machine": machine,
        "python_version": f"3.{minor}",
        "python_full_version": f"3.{minor}.9",
    }


def _compile(options: list[str], given: str) -> str:
    command = [sys.executable, "-m", "uv", "pip", "compile", "--no-annotate", *options]
    command += ["--custom-compile-command=python -m tools.renew_versions"]
    done = subprocess.run(command, cwd=ROOT, input=given, capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout


if __name__ == "__main__":
    VERSIONS.write_text(renew(VERSIONS.read_text("utf-8") if "--keep" in sys.argv else ""), "utf-8")
