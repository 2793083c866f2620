"""`lecture6 publish`: one static folder that holds a course as a site and as a zip."""

import json
from pathlib import Path

from lecture6._support.writing import write_whole
from lecture6._support.zips import zipped
from lecture6.course import hosted, site
from lecture6.course.contents import PUBLISHED, course_files, is_address
from lecture6.course.manifest import MANIFEST, OWN, Manifest, read_manifest
from lecture6.course.wheel import wheel


def places(folder: Path, source: str | None) -> tuple[Path, str | None]:
    """Where to write, and which course: the one named, the one we are in, or the built-in one."""
    if source is not None:
        return folder, source if is_address(source) else str(Path(source).expanduser())
    if read_manifest(folder).source == OWN:
        return folder / "site", str(folder)
    return folder, str(Path.cwd()) if read_manifest(Path()).source == OWN else None


def publish(target: Path, source: str | None, url: str | None = None) -> list[str]:
    """Write the folder, or bring it up to date. Returns the names of the students' files."""
    if url is not None and not is_address(url):
        raise ValueError(f"--url was {url!r}; expected an address that begins with https://.")
    earlier, files = _published_before(target), course_files(source)
    url = url and url.rstrip("/") + "/"
    wheel_name, package = wheel()
    made = files | site.pages(files, wheel_name, url)
    made |= {"course.zip": _zipped(files, url), wheel_name: package}
    if url:
        made |= hosted.notebooks(files, url, wheel_name)
    write_whole(target / PUBLISHED, json.dumps(sorted({*earlier, *made})).encode())
    for name, content in made.items():
        write_whole(target / name, content)
    for name in set(earlier) - made.keys():
        if (target / name).resolve().is_relative_to(target.resolve()):
            (target / name).unlink(missing_ok=True)
    write_whole(target / PUBLISHED, json.dumps(sorted(made)).encode())
    return list(files)


def _published_before(target: Path) -> list[str]:
    """The files that we wrote there last time, which are the only ones that we may remove."""
    if (target / PUBLISHED).exists():
        return json.loads((target / PUBLISHED).read_bytes())
    if target.exists() and any(not path.name.startswith(".") for path in target.iterdir()):
        raise ValueError(f"{target} holds other files. Name a new folder, so that nothing is lost.")
    return []


def _zipped(files: dict[str, bytes], url: str | None) -> bytes:
    """The zip has a manifest of its own, so that simply unpacking it gives a course folder."""
    manifest = Manifest(f"{url}course.zip" if url else OWN)
    for name, content in files.items():
        manifest.note(name, content)
    return zipped(files | {MANIFEST: manifest.as_bytes()})
