"""`lecture6 publish`: one static folder that holds a course as a site and as a zip."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from html import unescape
from pathlib import Path

from lecture6._support.writing import write_whole
from lecture6._support.zips import unzipped, zipped
from lecture6.course import hosted, live
from lecture6.course.contents import Handout, handout
from lecture6.course.documents import MOST_BYTES
from lecture6.course.manifest import OWN, Manifest, read_manifest, with_manifest
from lecture6.course.private import RULES, why_private
from lecture6.course.site import build
from lecture6.course.source import PUBLISHED, is_address
from lecture6.course.wheel import wheel

TITLE = "From the sigmoid to a neural language model"


@dataclass
class Published:
    """What went out, and what became of the files that went out last time."""

    course: Handout
    kept: list[str]  # held back now, so students keep these as they were
    withdrawn: dict[str, str]  # private, and why
    title: str
    not_shown: list[str]  # what the pages could not show, and in which notebook


def places(folder: Path, source: str | None) -> tuple[Path, str | None]:
    """Where to write, and which course: the one named, the one we are in, or the built-in one."""
    if source is not None:
        return folder, source if is_address(source) else str(Path(source).expanduser())
    if read_manifest(folder).source == OWN:
        return folder / "site", str(folder)
    return folder, str(Path.cwd()) if read_manifest(Path()).source == OWN else None


def publish(
    target: Path,
    source: str | None,
    url: str | None = None,
    title: str | None = None,
    pyodide: Path | None = None,
) -> Published:
    """Write the folder, or bring it up to date."""
    build.require_tools()
    if url is not None and not is_address(url):
        raise ValueError(f"--url was {url!r}; expected an address that begins with https://.")
    earlier, had = _published_before(target), _in_students_hands(target)
    course = handout(source, out_already=had)
    dropped = {name: content for name, content in had.items() if name not in course.files}
    reasons = {n: course.private.get(n) or why_private(n, old) for n, old in dropped.items()}
    reasons |= {n: "named as a solution" for n in course.held if n in had and n.endswith(".ipynb")}
    withdrawn = {name: reason for name, reason in reasons.items() if reason}
    # A file that left the zip would be deleted from every student's copy.
    kept = {n: had[n] for n in course.held if n in had and not reasons[n]}
    files, url = course.files | kept, url and url.rstrip("/") + "/"
    if any(name.lower().startswith("live/") for name in files):
        raise ValueError(
            "The site keeps its live lessons in live/. Rename your folder of that name."
        )
    wheel_name, package = wheel()
    title = " ".join((title or "").split()) or _title(target, source)
    made = files | {wheel_name: package} | live.files(files, (wheel_name, package), pyodide)
    pages, not_shown = build.site(files, title, wheel_name, url)
    made |= pages
    if url:
        made |= hosted.notebooks(files, url, wheel_name)
    # The zip is written last, as the next run learns from it what went out.
    manifest = Manifest(f"{url}course.zip" if url else OWN, passed=RULES)
    made["course.zip"] = zipped(with_manifest(files, manifest))
    for name in set(earlier) - made.keys():
        _remove(target, name)
    write_whole(target / PUBLISHED, json.dumps(sorted(made)).encode())
    for name, content in made.items():
        write_whole(target / name, content)
    return Published(course, list(kept), withdrawn, title, not_shown)


def _title(target: Path, source: str | None) -> str:
    """The title that the site has already; for a new site, the name of the course's folder."""
    with suppress(FileNotFoundError):
        if found := re.search("<title>(.+)</title>", (target / "index.html").read_text("utf-8")):
            return unescape(found[1])
    return Path(source).resolve().name.removesuffix(".zip") if source else TITLE


def _remove(target: Path, name: str) -> None:
    if (target / name).resolve().is_relative_to(target.resolve()):
        (target / name).unlink(missing_ok=True)
        with suppress(OSError):  # an empty folder may still have a student's name
            for folder in Path(name).parents[:-1]:
                (target / folder).rmdir()


def _in_students_hands(target: Path) -> dict[str, bytes]:
    """The files in the zip that we wrote last time."""
    with suppress(FileNotFoundError, ValueError):
        return unzipped((target / "course.zip").read_bytes(), 2 * MOST_BYTES)[0]
    return {}


def _published_before(target: Path) -> list[str]:
    """The files that we wrote there last time, which are the only ones that we may remove."""
    if (target / PUBLISHED).exists():
        return json.loads((target / PUBLISHED).read_bytes())
    if target.exists() and any(not path.name.startswith(".") for path in target.iterdir()):
        raise ValueError(f"{target} holds other files. Name a new folder, so that nothing is lost.")
    return []
