"""Publishing an instructor's course, and the ways in which a student gets it from there."""

import json
import os
import re
import subprocess
import sys
import threading
import zipfile
from contextlib import contextmanager
from functools import partial
from html import unescape
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import nbformat
import pytest

from lecture6.cli import main as cli
from lecture6.course.copy import deliver
from lecture6.course.manifest import MANIFEST, OWN, Manifest
from lecture6.homework import student
from lecture6.homework.release import for_students


@contextmanager
def served(folder):
    """The address of a web server for this folder, on loopback."""
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def write(path, prose, code="1"):
    cells = [nbformat.v4.new_markdown_cell(prose), nbformat.v4.new_code_cell(code)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)


@pytest.fixture
def course(tmp_path, monkeypatch):
    folder = tmp_path / "my course é"
    folder.mkdir()
    (folder / MANIFEST).write_bytes(Manifest(OWN).as_bytes())
    write(
        folder / "01 a&b.ipynb",
        "# Odds < 1\n\n$p / (1 - p)$; see [the next](02_b.ipynb#Top).",
        "import ours",
    )
    write(folder / "02_b.ipynb", "# Top", "### BEGIN SOLUTION\nSECRET\n### END SOLUTION")
    (folder / "ours.py").write_text("ANSWER = 42", encoding="utf-8")
    monkeypatch.chdir(folder)
    return folder


def broken_links(site):
    for page in site.rglob("*.html"):
        for link in re.findall(r'(?:href|src)="([^"#?:]+)[#?"]', page.read_text("utf-8")):
            if not (page.parent / unquote(unescape(link))).exists():
                yield page.name, link


def test_the_site_has_each_lesson_and_no_solution(course):
    cli.main(["publish", "site", "--url", "https://example.edu/nlp"])
    site = course / "site"
    assert "Odds &lt; 1" in (site / "index.html").read_text("utf-8")
    page = (site / "01 a&b.html").read_text("utf-8")
    assert "$p / (1 - p)$" in page and 'href="02_b.html#Top"' in page
    assert not list(broken_links(site))
    assert not [path for path in site.rglob("*.*") if b"SECRET" in path.read_bytes()]
    with zipfile.ZipFile(site / "course.zip") as archive:
        assert set(archive.namelist()) == {"01 a&b.ipynb", "02_b.ipynb", "ours.py", MANIFEST}
        assert b"SECRET" not in archive.read("02_b.ipynb")
    nbformat.validate(nbformat.read(site / "hosted" / "02_b.ipynb", 4))


def test_publishing_again_removes_only_its_own_stale_files(course):
    cli.main(["publish", str(course)])
    (course / "site" / "mine.txt").touch()
    (course / "02_b.ipynb").unlink()
    cli.main(["publish", "site"])
    left = {path.name for path in (course / "site").iterdir()}
    assert "mine.txt" in left and not {"02_b.html", "02_b.ipynb", "site"} & left


def test_a_folder_with_other_files_is_refused(course, tmp_path):
    with pytest.raises(SystemExit, match="holds other files"):
        cli.main(["publish", str(tmp_path)])


def test_corrections_come_from_the_address_and_an_unpacked_zip_is_a_course(course, tmp_path):
    with served(course / "site") as url:
        cli.main(["publish", "site", "--url", url])
        deliver(tmp_path / "ann", url + "course.zip")
        with zipfile.ZipFile(course / "site" / "course.zip") as archive:
            archive.extractall(tmp_path / "bo")
        write(course / "02_b.ipynb", "# Corrected")
        cli.main(["publish", "site", "--url", url])
        assert [deliver(tmp_path / name).written for name in ("ann", "bo")] == [["02_b.ipynb"]] * 2


def test_the_wheel_asks_a_host_for_no_server_or_widgets(course):
    cli.main(["publish", "site"])
    with zipfile.ZipFile(next((course / "site").glob("*.whl"))) as wheel:
        names = wheel.namelist()
        about = wheel.read(next(name for name in names if name.endswith("METADATA"))).decode()
    needs = [need for need in re.findall("Requires-Dist: (.*)", about) if "extra" not in need]
    assert any("anywidget" in need for need in needs)
    assert not [need for need in needs if re.match("jupyter|ipy|nb", need)]
    assert "lecture6/data/addresses.model" in names
    assert not [name for name in names if "notebooks/" in name]


@pytest.mark.slow
def test_a_hosted_lesson_installs_the_package_and_leaves_the_hosts_widgets(course, tmp_path):
    """The host is a new environment with ipywidgets 7.7, as Colab has, and nothing of ours."""
    code = """import importlib.metadata, ours
from lecture6 import check, explore
for shown in explore.sigmoid_curve(), check("first_guess"):
    display(shown)
print(ours.ANSWER, importlib.metadata.version("ipywidgets"))"""
    write(course / "02_b.ipynb", "# Hosted", code)
    host, clean = tmp_path / "host", {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}
    python = host / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    subprocess.run([sys.executable, "-m", "venv", host], check=True)
    hosts_own = ["ipywidgets==7.7.1", "nbclient", "ipykernel", "numpy", "scipy", "matplotlib"]
    install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--python", python]
    subprocess.run([*install, *hosts_own], check=True)
    clean["PATH"] = f"{python.parent}{os.pathsep}{clean['PATH']}"
    with served(course / "site") as url:
        cli.main(["publish", "site", "--url", url])
        lesson = (course / "site" / "hosted" / "02_b.ipynb").rename(host / "lesson.ipynb")
        execute = [python, "-m", "jupyter", "execute", "--inplace", lesson.name]
        subprocess.run(execute, cwd=host, env=clean, check=True)
    *shown, printed = json.loads(lesson.read_bytes())["cells"][-1]["outputs"]
    assert "".join(printed["text"]) == "42 7.7.1\n"
    assert len(shown) == 2 and all("widget-view" in str(output["data"].keys()) for output in shown)


def test_homework_keeps_its_scaffolding_however_often_it_is_handed_on(course, tmp_path):
    for source in student.sources():
        (course / source.name).write_bytes(source.read_bytes())
        (course / f"released_{source.name}").write_bytes(for_students(source.read_bytes(), None))
    cli.main(["publish", "site"])
    deliver(tmp_path / "ann", str(course / "site" / "course.zip"))
    for source in student.sources():
        name, wanted = source.name, for_students(source.read_bytes(), None)
        assert b"marker.sign(student_id)" in wanted
        assert (tmp_path / "ann" / name).read_bytes() == wanted
        assert (tmp_path / "ann" / f"released_{name}").read_bytes() == wanted


def test_an_exam_is_never_published_and_a_cut_lesson_leaves_no_dead_link(course):
    cli.main(["exam", "midterm.html", "--seed", "918273"])
    assert "918273" not in (course / "midterm.html").read_text("utf-8")
    (course / "02_b.ipynb").unlink()
    cli.main(["publish", "site"])
    assert not list((course / "site").glob("midterm*"))
    with zipfile.ZipFile(course / "site" / "course.zip") as archive:
        assert set(archive.namelist()) == {"01 a&b.ipynb", "ours.py", MANIFEST}
    assert not list(broken_links(course / "site"))
    assert "see the next." in (course / "site" / "01 a&b.html").read_text("utf-8")
